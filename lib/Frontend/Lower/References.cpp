//===- References.cpp - Tags, identity and handles ------------------------===//

#include "Lift/Intrinsics.h"
#include "Lower/Lowering.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Shape/ScalarTypes.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

Parts Lowering::get(Value *Old) {
  Type *Ty = Old->getType();
  if (!Ty->isPointerTy()) {
    Value *New =
        isa<ConstantInt, ConstantFP>(Old) ? Old : Values.lookup(Old).Scalar;
    return {New ? New : Constant::getNullValue(Ty)};
  }
  Parts Result = Values.lookup(Old);
  if (ObjectSet Objects = Facts.objectsOf(Old); Objects.size() == 1)
    Result.Scalar = B.getInt32(Objects.front());
  for (Value **Part : {&Result.Scalar, &Result.Index})
    *Part = *Part ? *Part : B.getInt32(0);
  return Result;
}

Parts Lowering::reference(ObjectId Id, Value *Index) {
  return {B.getInt32(Id), Index ? Index : B.getInt32(0)};
}

Parts Lowering::referenceAt(int Step) {
  Step = Query.canonical(Step);
  ObjectId Id = Graph.atStep(Step);
  if (Graph[Id].Kind != ObjectKind::Row)
    return reference(Id);
  Value *Handle = Arguments.get({.Kind = ArgumentKind::Row,
                                 .Type = ScalarType::Handle,
                                 .Path = Query.pathOf(Step),
                                 .Object = Step});
  Value *Row = B.CreateAShr(Handle, tagBits(Query.shape()));
  StepOfRow[Row] = Step;
  return reference(Id, Row);
}

Value *Lowering::is(const Parts &Object, ObjectId Id) {
  return B.CreateICmpEQ(Object.Scalar ? Object.Scalar : B.getInt32(NullObject),
                        B.getInt32(Id));
}

Value *Lowering::isOneOf(Value *Old, function_ref<bool(ObjectId)> Wanted) {
  ObjectSet Sides[2];
  for (ObjectId Id : Facts.objectsOf(Old))
    Sides[Wanted(Id)].push_back(Id);
  bool TestWanted = Sides[1].size() <= Sides[0].size();
  Parts Object = get(Old);
  Value *Result = B.getFalse();
  for (ObjectId Id : Sides[TestWanted])
    Result = B.CreateOr(is(Object, Id), Result);
  return TestWanted ? Result : B.CreateNot(Result);
}

void Lowering::flatten(const Parts &V, const Layout &Shape,
                       SmallVectorImpl<Value *> &Out) {
  Out.push_back(V.Scalar ? V.Scalar
                         : Constant::getNullValue(Shape.Types.front()));
  if (Shape.Scalar)
    return;
  Out.push_back(V.Index ? V.Index : B.getInt32(0));
  for (auto [Field, Inner] : Shape.Fields)
    flatten(V.Staged ? loadPrivate({V.Staged, Field}, B.getInt32(0))
                     : V.field(Field),
            *Inner, Out);
}

SmallVector<Value *> Lowering::flatten(const Parts &V, const Layout &Shape) {
  SmallVector<Value *> Out;
  flatten(V, Shape, Out);
  return Out;
}

Parts Lowering::assemble(const Layout &Shape, ArrayRef<Value *> &Rest) {
  Parts Result{Rest[0], Shape.Scalar ? nullptr : Rest[1]};
  Rest = Rest.drop_front(Shape.Scalar ? 1 : 2);
  for (auto [Field, Inner] : Shape.Fields)
    Result.Fields.emplace_back(assemble(*Inner, Rest)).Field = Field;
  return Result;
}

Parts Lowering::dispatch(const Parts &Object, ArrayRef<ObjectId> All,
                         const Layout *Result, PerObject Each) {
  ObjectSet Objects(
      make_filter_range(All, [](ObjectId Id) { return Id != UnknownObject; }));
  if (Objects.size() < 2)
    return Objects.empty() ? Parts() : Each(Objects.front());

  BasicBlock *Join = B.createBlock();
  SmallVector<Value *> Merged;
  if (Result)
    for (Type *Ty : Result->Types)
      Merged.push_back(PHINode::Create(Ty, Objects.size(), "", Join));
  SwitchInst *Switch =
      B.CreateSwitch(Object.Scalar ? Object.Scalar : B.getInt32(0), Join);
  for (ObjectId Id : Objects) {
    B.SetInsertPoint(B.createBlock());
    if (Id == Objects.back())
      Switch->setDefaultDest(B.GetInsertBlock());
    else
      Switch->addCase(B.getInt32(Id), B.GetInsertBlock());
    Parts One = Each(Id);
    if (Result)
      for (auto [Phi, V] : zip(Merged, flatten(One, *Result)))
        cast<PHINode>(Phi)->addIncoming(V, B.GetInsertBlock());
    B.CreateBr(Join);
  }
  B.SetInsertPoint(Join);
  return Result ? assembleAll(*Result, Merged) : Parts();
}

Value *Lowering::selectOver(const Parts &Object, ArrayRef<ObjectId> Objects,
                            function_ref<Value *(ObjectId)> Each) {
  Value *Result = nullptr;
  for (ObjectId Id : Objects) {
    Value *One = Each(Id);
    Result = Result ? B.CreateSelect(is(Object, Id), One, Result) : One;
  }
  return Result;
}

/// Whether valueOf gives the same box each time for this value.
static Value *isCached(Emitter &B, Value *V) {
  Type *Ty = V->getType();
  return B.CreateAnd(B.CreateICmpSGE(V, ConstantInt::getSigned(Ty, INT8_MIN)),
                     B.CreateICmpSLE(V, ConstantInt::getSigned(Ty, INT8_MAX)));
}

Value *Lowering::areSame(Value *OldLeft, Value *OldRight) {
  Parts Left = get(OldLeft), Right = get(OldRight);
  ObjectSet Lefts = Facts.objectsOf(OldLeft),
            Rights = Facts.objectsOf(OldRight);
  Value *Same = B.CreateICmpEQ(Left.Scalar, Right.Scalar);
  if (Lefts == ObjectSet{NullObject} || Rights == ObjectSet{NullObject})
    return Same;
  Same = B.CreateAnd(Same, B.CreateOr(is(Left, NullObject),
                                      B.CreateICmpEQ(Left.Index, Right.Index)));

  for (ObjectId L : Lefts)
    for (ObjectId R : Rights) {
      if (!Graph.mayBeInterned(L, R))
        continue;
      if (getBoxedDescriptor(Graph[L].Class).empty()) {
        refuse("cannot compare a literal with a " + simpleName(Graph[L].Class) +
                   " from the host: it has no identity on a device",
               "compare numbers or enums, or keep both in fields");
        continue;
      }
      const FieldInfo &Field = *P.valueField(Graph[L].Class);
      if (P.stackType(Field.Descriptor)->isFloatingPointTy())
        continue;
      auto HoldOneCachedValue = [&] {
        Value *V = readField(L, Left, Field).Scalar;
        return B.CreateOr(
            Same,
            B.CreateAnd(B.CreateICmpEQ(V, readField(R, Right, Field).Scalar),
                        isCached(B, V)));
      };
      Same = B.choose(B.CreateAnd(is(Left, L), is(Right, R)),
                      HoldOneCachedValue, [&] { return Same; });
    }
  return Same;
}

static unsigned tableNumber(const Shape &Objects, StringRef Class) {
  return find(Objects.Tables, Class) - Objects.Tables.begin();
}

Parts Lowering::decode(Value *Handle, StringRef Descriptor) {
  unsigned Bits = tagBits(Query.shape());
  ObjectSet Objects = Graph.inTables(Descriptor);
  Value *Table = B.CreateAnd(Handle, (1U << Bits) - 1);
  Value *Tag = nullptr;
  for (ObjectId Id : Objects)
    if (Graph[Id].Kind == ObjectKind::Row) {
      Value *IsThis = B.CreateICmpEQ(
          Table, B.getInt32(tableNumber(Query.shape(), Graph[Id].Class)));
      Tag = Tag ? B.CreateSelect(IsThis, B.getInt32(Id), Tag) : B.getInt32(Id);
    }
  Tag = B.CreateSelect(B.CreateIsNeg(Handle), B.getInt32(NullObject),
                       Tag ? Tag : B.getInt32(NullObject));
  Value *Row = B.CreateAShr(Handle, Bits);
  if (!is_contained(Objects, KernelObject))
    return {Tag, Row};
  Value *IsKernel = B.CreateICmpEQ(Handle, B.getInt32(KernelHandle));
  return {B.CreateSelect(IsKernel, B.getInt32(KernelObject), Tag),
          B.CreateSelect(IsKernel, B.getInt32(0), Row)};
}

Value *Lowering::handleOf(ObjectId Row, Value *Index) {
  return B.CreateOr(B.CreateShl(Index, tagBits(Query.shape())),
                    tableNumber(Query.shape(), Graph[Row].Class));
}

Value *Lowering::encode(const Parts &Object, const ObjectSet &Objects) {
  if (is_contained(Objects, UnknownObject))
    UnknownUses.push_back(Current);
  auto Each = [&](ObjectId Id) -> Parts {
    const AbstractObject &Stored = Graph[Id];
    if (Id == NullObject || Id == KernelObject)
      return {B.getInt32(Id == NullObject ? NullHandle : KernelHandle)};
    if (Stored.Kind == ObjectKind::Row)
      return {handleOf(Id, Object.Index ? Object.Index : B.getInt32(0))};
    if (Stored.Kind == ObjectKind::Fresh && Plan.isValue(Id) &&
        Graph.canBecomeRow(Stored))
      return {moveToPool(Id, Object)};
    if (std::optional<int> Step = Graph.stepOfLiteral(Stored))
      return {handleOf(Graph.atStep(*Step), referenceAt(*Step).Index)};
    return refuseStore(Stored);
  };
  Value *Handle =
      dispatch(Object, Objects, &Plan.layoutOf(B.getInt32(0)), Each).Scalar;
  return Handle ? Handle : B.getInt32(NullHandle);
}

Parts Lowering::refuseStore(const AbstractObject &Stored) {
  if (Stored.Class == StringClass)
    return refuse("cannot store a string where the host would see it: " +
                      NoStrings,
                  NoStringsHelp);
  if (Stored.isArray() && Stored.Kind == ObjectKind::Fresh)
    return refuse(
        "cannot store a new array in a field or an array of the host's: "
        "it lives only as long as the work-item",
        "keep it in a local variable, or copy it into an array that the host "
        "allocates");
  return refuse(
      "cannot store this " + simpleName(Stored.Class) +
          " where the host would see it: it exists only on the device",
      "store the values that it holds");
}

Parts Lowering::loadShared(Value *Address, StringRef Descriptor) {
  Value *Stored = B.CreateLoad(
      getStorageType(B.getContext(), getScalarType(Descriptor)), Address);
  return isReference(Descriptor) ? decode(Stored, Descriptor)
                                 : Parts{B.fromStorage(Stored, Descriptor)};
}

void Lowering::storeShared(Value *Address, StringRef Descriptor, const Parts &V,
                           const ObjectSet &Objects) {
  if (isReference(Descriptor))
    B.CreateStore(encode(V, Objects), Address);
  else
    B.CreateStore(
        B.toStorage(V.Scalar ? V.Scalar
                             : Constant::getNullValue(P.stackType(Descriptor)),
                    Descriptor),
        Address);
}
