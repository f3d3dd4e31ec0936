//===- Structs.cpp - Copies an element of a StructArray -------------------===//
//
// Every member is copied. The optimiser drops the loads of those that a kernel
// does not use, and the stores of those that it does not change.
//
//===----------------------------------------------------------------------===//

#include "Lift/Emitter.h"
#include "Lift/Lift.h"
#include "jvm2spirv/Shape/StructMembers.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

namespace {
struct ElementAccess {
  Emitter &E;
  Value *Columns, *Index;

  /// The operands of a Peek or Poke of scalar \p Part of a member.
  SmallVector<Value *> locate(const StructMember &Place, Value *Part) const {
    Value *Offset = E.CreateNSWAdd(
        E.CreateNSWMul(Index, E.getInt64(Place.Stride)),
        E.CreateNSWAdd(E.getInt64(Place.Offset),
                       E.CreateNSWMul(E.CreateZExt(Part, E.getInt64Ty()),
                                      E.getInt64(sizeInBytes(Place.Type)))));
    return {E.emit({.Kind = OpKind::Column, .Index = Place.Column},
                   E.P.ReferenceType, Columns),
            Offset};
  }

  Value *load(const StructField &) const;
  Value *loadObject(StringRef Class, ArrayRef<StructField>) const;
  void store(const StructField &, Value *) const;
  void storeObject(StringRef Class, ArrayRef<StructField>, Value *Object) const;
};
} // namespace

Value *ElementAccess::load(const StructField &Member) const {
  StringRef Type = Member.Field->Descriptor;
  if (!Member.Nested.empty())
    return loadObject(classOfDescriptor(Type), Member.Nested);
  auto Peek = [&](Value *Part) {
    return E.emit({OpKind::Peek, Type.take_back()},
                  E.P.stackType(Type.take_back()), locate(Member.Place, Part));
  };
  if (!isReference(Type))
    return Peek(E.getInt32(0));
  Value *Count = E.getInt32(Member.Place.Count);
  Value *Array = E.newArray(Type, Count);
  E.repeat(Count, [&](Value *I) {
    E.emit({OpKind::Store}, E.getVoidTy(), {Array, I, Peek(I)});
  });
  return Array;
}

Value *ElementAccess::loadObject(StringRef Class,
                                 ArrayRef<StructField> Members) const {
  Value *Object = E.newObject(Class);
  for (const StructField &Member : Members)
    E.putField(*Member.Field, Object, load(Member));
  for (const ClassFile *File = &cantFail(E.P.Classes.load(Class)); File;
       File = E.P.Classes.getSuper(*File))
    for (const FieldInfo &Field : File->Fields)
      if (!Field.is(AccStatic) && isReference(Field.Descriptor) &&
          none_of(Members,
                  [&](auto &Member) { return Member.Field == &Field; }))
        E.putField(Field, Object, E.emit({OpKind::Absent}, E.P.ReferenceType));
  return Object;
}

void ElementAccess::store(const StructField &Member, Value *V) const {
  StringRef Type = Member.Field->Descriptor;
  if (!Member.Nested.empty())
    return storeObject(classOfDescriptor(Type), Member.Nested, V);
  auto Poke = [&](Value *Part, Value *Scalar) {
    SmallVector<Value *> Operands = locate(Member.Place, Part);
    Operands.push_back(Scalar);
    E.emit({OpKind::Poke, Type.take_back()}, E.getVoidTy(), Operands);
  };
  if (!isReference(Type))
    return Poke(E.getInt32(0), V);
  Value *Count = E.getInt32(Member.Place.Count);
  E.checkNotNull(V);
  E.check(E.CreateICmpEQ(E.length(V), Count),
          "java/lang/IllegalArgumentException",
          Member.Place.Path + " must have " +
              std::to_string(Member.Place.Count) + " elements");
  E.repeat(Count, [&](Value *I) {
    Poke(I, E.emit({OpKind::Load}, E.P.stackType(Type.take_back()), {V, I}));
  });
}

void ElementAccess::storeObject(StringRef Class, ArrayRef<StructField> Members,
                                Value *Object) const {
  E.checkNotNull(Object);
  // A subclass would lose its own fields.
  E.check(E.CreateICmpEQ(E.emit({OpKind::ClassOf}, E.P.ReferenceType, Object),
                         E.literal("java/lang/Class", Class)),
          "java/lang/IllegalArgumentException",
          concatRecipe(
              json::Array{"a ", json::Object{{"classOf", 0}, {"binary", true}},
                          json::fixUTF8(" does not fit a struct of " +
                                        binaryNameOfClass(Class))}),
          Object);
  for (const StructField &Member : Members)
    store(Member, E.getField(*Member.Field, Object));
}

Expected<const MethodInfo &>
frontend::getStructAccessor(Program &P, StringRef Class, OpKind Kind) {
  Expected<std::vector<StructField>> Members = layOutStruct(P.Classes, Class);
  if (!Members)
    return Members.takeError();
  if (none_of(P.Structs, [&](auto &Known) { return Known.Class == Class; }))
    P.Structs.push_back({Class.str(), getMembers(*Members)});
  Expected<const FieldInfo &> Columns = P.Classes.resolve(FieldEntry{
      StructStorageClass, "columns", "[Lorg/jvm2spirv/core/Memory;"});
  if (!Columns)
    return Columns.takeError();

  bool IsGet = Kind == OpKind::GetStruct;
  Expected<const ClassFile &> Holder = P.defineClass(
      "org/jvm2spirv/core/device/" + Twine(IsGet ? "get/" : "put/") + Class,
      [&](ClassFile &File) {
        MethodInfo &Method = File.Methods.emplace_back();
        Method.Name = "copy";
        Method.Access = AccStatic;
        Method.Descriptor = IsGet ? "(Ljava/lang/Object;J)Ljava/lang/Object;"
                                  : "(Ljava/lang/Object;JLjava/lang/Object;)V";
      });
  if (!Holder)
    return Holder.takeError();
  P.Bodies[&Holder->Methods.front()] =
      [IsGet, Class, Columns = &*Columns, Members = std::move(*Members)](
          Emitter &E, ArrayRef<Value *> Arguments) -> Value * {
    ElementAccess Access{E, E.getField(*Columns, Arguments[0]), Arguments[1]};
    if (IsGet)
      return Access.loadObject(Class, Members);
    Access.storeObject(Class, Members, Arguments[2]);
    return nullptr;
  };
  return Holder->Methods.front();
}
