//===- Fields.cpp - Fields as arguments, columns and registers ------------===//

#include "Annotations.h"
#include "Lower/Lowering.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Shape/ScalarTypes.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static jvm2spirv::Argument
describeField(ArgumentKind Kind, const FieldInfo &Field, std::string Path) {
  return {.Kind = Kind,
          .Type = getScalarType(Field.Descriptor),
          .Space = Kind == ArgumentKind::Scalar ? AddressSpace::Private
                                                : AddressSpace::Global,
          .Path = std::move(Path),
          .Owner = Field.Owner->Name.str(),
          .Field = Field.Name.str()};
}

Value *Lowering::hostField(ArgumentKind Kind, int Step,
                           const FieldInfo &Field) {
  jvm2spirv::Argument Wanted =
      describeField(Kind, Field, Query.pathOf(Step, Field));
  Wanted.Object = Step;
  return Arguments.get(std::move(Wanted));
}

Value *Lowering::column(ObjectId Row, const FieldInfo &Field, Value *Index) {
  StringRef Class = Graph[Row].Class;
  jvm2spirv::Argument Wanted =
      describeField(ArgumentKind::Column, Field,
                    (simpleName(Class) + "." + Field.Name).str());
  Wanted.Table = Class;
  Type *Element = getStorageType(B.getContext(), Wanted.Type);
  return B.CreateInBoundsGEP(Element, Arguments.get(std::move(Wanted)),
                             B.CreateZExt(Index, B.getInt64Ty()));
}

Value *Lowering::addressOfField(ObjectId Id, const Parts &Object,
                                const FieldInfo &Field) {
  const AbstractObject &Holder = Graph[Id];
  if (Holder.Kind == ObjectKind::Row)
    return column(Id, Field, Object.Index);
  if (Holder.Kind != ObjectKind::Host || isReference(Field.Descriptor))
    return nullptr;
  // An element of a local array of atomics is its value.
  if (Holder.Level)
    return B.CreateInBoundsGEP(B.getInt32Ty(), hostBuffer(Holder),
                               B.CreateZExt(Object.Index, B.getInt64Ty()));
  return Graph.isWritten(Holder.Step, Field) && !Graph.hasPrivateFields(Id)
             ? hostField(ArgumentKind::Cell, Holder.Step, Field)
             : nullptr;
}

/// Makes the access to \p Address that was emitted last a volatile one, and
/// keeps other accesses on their side of it.
static void makeVolatile(IRBuilder<> &B, const Value *Address) {
  constexpr auto Ordered = AtomicOrdering::SequentiallyConsistent;
  Instruction &Access =
      *find_if(reverse(*B.GetInsertBlock()), [&](const Instruction &I) {
        return getLoadStorePointerOperand(&I) == Address;
      });
  if (auto *Store = dyn_cast<StoreInst>(&Access)) {
    Store->setVolatile(true);
    IRBuilder<>(Store).CreateFence(Ordered);
  } else {
    cast<LoadInst>(Access).setVolatile(true);
  }
  B.CreateFence(Ordered);
}

Parts Lowering::loadField(Value *Address, const FieldInfo &Field) {
  Parts Result = loadShared(Address, Field.Descriptor);
  if (Field.is(AccVolatile))
    makeVolatile(B, Address);
  return Result;
}

void Lowering::storeField(Value *Address, const FieldInfo &Field,
                          const Parts &V, const ObjectSet &Stored) {
  storeShared(Address, Field.Descriptor, V, Stored);
  if (Field.is(AccVolatile))
    makeVolatile(B, Address);
}

Parts Lowering::readHostField(int Step, const FieldInfo &Field) {
  if (isReference(Field.Descriptor))
    return referenceAt(Graph.stepOf(Step, Field));
  return {B.fromStorage(hostField(ArgumentKind::Scalar, Step, Field),
                        Field.Descriptor)};
}

Parts Lowering::readField(ObjectId Id, const Parts &Object,
                          const FieldInfo &Field) {
  const AbstractObject &Holder = Graph[Id];
  if (Value *Address = addressOfField(Id, Object, Field))
    return loadField(Address, Field);
  if (Holder.Kind == ObjectKind::Host &&
      !(Id == KernelObject && Holder.Cells.contains(&Field)))
    return readHostField(Holder.Step, Field);

  Parts Result;
  if (!Plan.isValue(Id))
    Result = loadPrivate({Id, &Field}, Object.Index);
  else if (Object.Staged)
    Result = loadPrivate({Id, &Field}, B.getInt32(0));
  else
    Result = Object.field(&Field);
  if (!Result.Scalar && !isReference(Field.Descriptor))
    Result.Scalar = Constant::getNullValue(P.stackType(Field.Descriptor));
  return Result;
}

void Lowering::writeField(ObjectId Id, const Parts &Object,
                          const FieldInfo &Field, const Parts &V,
                          const ObjectSet &Stored) {
  if (Value *Address = addressOfField(Id, Object, Field))
    return storeField(Address, Field, V, Stored);
  if (Graph[Id].Kind == ObjectKind::Host) {
    for (ObjectId Held : Stored)
      if (Graph[Held].Site &&
          (Graph[Held].isArray() || Graph[Held].Class == StringClass))
        refuseStore(Graph[Held]);
    if (!Graph.hasPrivateFields(Id))
      refuse("cannot assign the field " + Field.Name +
                 " in a kernel: it holds a reference",
             "use a local variable, or an element of an array");
  }
  storePrivate({Id, &Field}, Plan.isValue(Id) ? B.getInt32(0) : Object.Index,
               V);
}

/// Only what the kernel makes has the fields that stand for the JDK's own.
static void checkHiddenField(Program &P, const PointsTo &Facts,
                             CallBase &Access, const FieldInfo &Field) {
  if (Field.Owner)
    return;
  for (ObjectId Id : Facts.objectsOf(Access.getArgOperand(0)))
    if (const AbstractObject &Object = Facts.Graph[Id];
        Object.Kind == ObjectKind::Host || Object.Kind == ObjectKind::Row)
      P.refuse(Access,
               "cannot use this " + simpleName(Object.Class) +
                   " in a kernel: its text stays on the host",
               "make it in the kernel, or use it after the launch");
}

Parts Lowering::lowerGetField(Call &Access, const FieldInfo &Field) {
  checkHiddenField(P, Facts, Access, Field);
  if (Access.arg_empty())
    return Graph.isWritten(NoObject, Field) && !isReference(Field.Descriptor)
               ? loadField(hostField(ArgumentKind::Cell, NoObject, Field),
                           Field)
               : readHostField(NoObject, Field);

  Parts Object = get(Access.getArgOperand(0));
  ObjectSet Targets = Facts.targetsOf(Access);
  if (AddressSpace Space = getSpace(Field);
      Space != AddressSpace::Global && Field.Descriptor.starts_with("[") &&
      any_of(Targets,
             [&](ObjectId Id) { return Graph[Id].Kind == ObjectKind::Row; }))
    refuse(getSpelling(Space) + " cannot work on the field " +
               simpleName(Field.Owner->Name) + "." + Field.Name +
               ": its object is one of many, in an array or a linked structure",
           "move the field to the kernel");
  // Value objects carry a field in the same place, whichever they are.
  if (all_of(Targets, [&](ObjectId Id) { return Plan.isValue(Id); }))
    Targets.truncate(std::min<size_t>(Targets.size(), 1));
  return dispatch(Object, Targets, &Plan.layoutOf(&Access),
                  [&](ObjectId Id) { return readField(Id, Object, Field); });
}

void Lowering::lowerPutField(Call &Access, const FieldInfo &Field) {
  checkHiddenField(P, Facts, Access, Field);
  Value *Old = Access.getArgOperand(Access.arg_size() - 1);
  ObjectSet Stored = Facts.objectsOf(Old);
  if (Access.arg_size() > 1) {
    Parts Object = get(Access.getArgOperand(0));
    dispatch(Object, Facts.targetsOf(Access), nullptr, [&](ObjectId Id) {
      writeField(Id, Object, Field, get(Old), Stored);
      return Parts();
    });
  } else if (!isReference(Field.Descriptor)) {
    storeField(hostField(ArgumentKind::Cell, NoObject, Field), Field, get(Old),
               {});
  } else if (const auto *Array = find_if(Stored,
                                         [&](ObjectId Id) {
                                           return Graph[Id].Site &&
                                                  Graph[Id].isArray();
                                         });
             Array != Stored.end()) {
    refuseStore(Graph[*Array]);
  } else {
    refuse("cannot assign the static field " + simpleName(Field.Owner->Name) +
               "." + Field.Name + " in a kernel: it holds a reference",
           "store the reference in an array, or in a field of an object");
  }
}
