//===- Arrays.cpp - Arrays as buffers -------------------------------------===//
//
// The index of a reference to an array is its row in a table, its number among
// the rows of a dense array or the instances of a site, or its node in the
// layout of a ragged one.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Lower/Lowering.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Shape/ScalarTypes.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

AddressSpace Lowering::spaceOf(const AbstractObject &Array) {
  if (Array.Kind == ObjectKind::Fresh)
    return P.getOp(Array.Site)->Space;
  if (Array.Kind != ObjectKind::Host)
    return AddressSpace::Global;
  AddressSpace Space = Query.declaredSpace(Array.Step);
  if (Space == AddressSpace::Private && isReference(Array.elementDescriptor()))
    return AddressSpace::Global;
  return Space == AddressSpace::Constant && Query.found(Array.Step)->Large
             ? AddressSpace::Global
             : Space;
}

Value *Lowering::hostBuffer(const AbstractObject &Array) {
  StringRef Class = Query.found(Array.Step)->Class;
  ScalarType Type =
      getScalarType(Graph.formOf(Array) == Form::Array ? Class.drop_front()
                                                       : Class.ltrim('['));
  if (Graph.formOf(Array) != Form::Array && Type == ScalarType::Handle)
    Type = ScalarType::Int;
  return Arguments.get({.Kind = ArgumentKind::Array,
                        .Type = Type,
                        .Space = spaceOf(Array),
                        .Path = Query.pathOf(Array.Step),
                        .Object = Array.Step});
}

Value *Lowering::hostLength(const AbstractObject &Array, unsigned Dimension) {
  std::string Path = Query.pathOf(Array.Step);
  for (unsigned I = 0; I < Dimension; ++I)
    Path += "[0]";
  return Arguments.get({.Kind = ArgumentKind::Length,
                        .Path = Path + ".length",
                        .Object = Array.Step,
                        .Dimension = Dimension});
}

Value *Lowering::loadLayout(const AbstractObject &Array, Value *Index) {
  Value *Nodes = Arguments.get({.Kind = ArgumentKind::Layout,
                                .Space = AddressSpace::Global,
                                .Path = Query.pathOf(Array.Step) + ".layout",
                                .Object = Array.Step});
  return B.CreateLoad(B.getInt32Ty(),
                      B.CreateInBoundsGEP(B.getInt32Ty(), Nodes,
                                          B.CreateZExt(Index, B.getInt64Ty())));
}

Value *Lowering::tableBuffer(const AbstractObject &Row, ArgumentKind Kind,
                             Value *Index) {
  bool IsElements = Kind == ArgumentKind::Elements,
       IsStarts = Kind == ArgumentKind::Starts;
  ScalarType Type = IsElements ? getScalarType(Row.elementDescriptor())
                    : IsStarts ? ScalarType::Long
                               : ScalarType::Int;
  Value *Buffer =
      Arguments.get({.Kind = Kind,
                     .Type = Type,
                     .Space = AddressSpace::Global,
                     .Path = simpleName(Row.Class) + (IsElements ? ".elements"
                                                      : IsStarts ? ".starts"
                                                                 : ".lengths"),
                     .Table = Row.Class.str()});
  return B.CreateInBoundsGEP(getStorageType(B.getContext(), Type), Buffer,
                             B.CreateZExt(Index, B.getInt64Ty()));
}

Value *Lowering::lengthOf(ObjectId Id, const Parts &Object) {
  const AbstractObject &Array = Graph[Id];
  switch (Array.Kind) {
  case ObjectKind::Row:
    // As an argument, the length can size a new array and bound a loop's
    // checks.
    if (auto It = StepOfRow.find(Object.Index); It != StepOfRow.end())
      return hostLength({.Step = It->second}, 0);
    return B.CreateLoad(
        B.getInt32Ty(),
        tableBuffer(Array, ArgumentKind::Lengths, Object.Index));
  case ObjectKind::Fresh:
    return Arrays.length(*Kernel, *Array.Site, Array.Level);
  case ObjectKind::Host:
    return Graph.formOf(Array) == Form::Ragged ? loadLayout(Array, Object.Index)
                                               : hostLength(Array, Array.Level);
  default:
    return B.getInt32(INT32_MAX);
  }
}

/// Where an element lies among all those of its abstract object, as an i64.
Value *Lowering::positionOf(ObjectId Id, const Parts &Object, Value *Index) {
  const AbstractObject &Array = Graph[Id];
  auto Widen = [&](Value *V) {
    return B.CreateZExt(V, B.getInt64Ty(), "", /*IsNonNeg=*/true);
  };
  Value *Start;
  if (Array.Kind == ObjectKind::Row)
    Start = B.CreateLoad(
        B.getInt64Ty(), tableBuffer(Array, ArgumentKind::Starts, Object.Index));
  else if (Array.Kind == ObjectKind::Host &&
           Graph.formOf(Array) == Form::Ragged)
    Start = Widen(loadLayout(Array, B.CreateAdd(Object.Index, B.getInt32(1))));
  else if (Array.Level == 0 &&
           (!Array.Site || Plan.slotsOf(*Array.Site).Count == 1))
    return Widen(Index);
  else
    Start = B.CreateMul(Widen(Object.Index), Widen(lengthOf(Id, Object)), "",
                        true, true);
  return B.CreateAdd(Start, Widen(Index), "", true, true);
}

Value *Lowering::addressOfElement(ObjectId Id, const Parts &Object,
                                  Value *Index) {
  const AbstractObject &Array = Graph[Id];
  if (Array.Kind == ObjectKind::Literal ||
      spaceOf(Array) == AddressSpace::Private)
    return nullptr;
  Value *Position = positionOf(Id, Object, Index);
  if (Array.Kind == ObjectKind::Row)
    return tableBuffer(Array, ArgumentKind::Elements, Position);
  return B.CreateInBoundsGEP(
      getStorageType(B.getContext(), getScalarType(Array.elementDescriptor())),
      Array.Site ? slabsOf({Id, nullptr}).front().Base : hostBuffer(Array),
      Position);
}

Value *Lowering::commonAddress(ArrayRef<ObjectId> Targets, const Parts &Object,
                               Value *Index) {
  auto IsAlike = [&](ObjectId Id) {
    const AbstractObject &Array = Graph[Id], &First = Graph[Targets.front()];
    return Array.Kind == ObjectKind::Host &&
           Graph.formOf(Array) == Form::Array && Array.Class == First.Class &&
           spaceOf(Array) == spaceOf(First) &&
           spaceOf(Array) != AddressSpace::Private;
  };
  if (Targets.size() < 2 || !all_of(Targets, IsAlike))
    return nullptr;
  ScalarType Type = getScalarType(Graph[Targets.front()].elementDescriptor());
  return B.CreateInBoundsGEP(
      getStorageType(B.getContext(), Type),
      selectOver(Object, Targets,
                 [&](ObjectId Id) { return hostBuffer(Graph[Id]); }),
      B.CreateZExt(Index, B.getInt64Ty()));
}

/// Whether the elements are the rows of a dense or ragged array.
static bool holdsOwnRows(const ObjectGraph &Graph,
                         const AbstractObject &Array) {
  return Array.Kind == ObjectKind::Host && Graph.formOf(Array) != Form::Array &&
         isReference(Array.elementDescriptor());
}

Parts Lowering::readElement(ObjectId Id, const Parts &Object, Value *Index) {
  const AbstractObject &Array = Graph[Id];
  StringRef Descriptor = Array.elementDescriptor();
  if (Array.Kind == ObjectKind::Literal)
    return {};
  if (holdsOwnRows(Graph, Array)) {
    ObjectId Inner = Graph.host(Array.Step, Array.Level + 1);
    Value *Position =
        B.CreateTrunc(positionOf(Id, Object, Index), B.getInt32Ty());
    if (Graph.formOf(Array) == Form::Dense)
      return reference(Inner, Position);
    Value *Node = loadLayout(Array, Position);
    return {B.CreateSelect(B.CreateIsNeg(Node), B.getInt32(NullObject),
                           B.getInt32(Inner)),
            Node};
  }
  if (Value *Address = addressOfElement(Id, Object, Index))
    return loadShared(Address, Descriptor);
  Parts Element = loadPrivate({Id, nullptr}, positionOf(Id, Object, Index));
  if (!isReference(Descriptor))
    Element.Scalar = B.fromStorage(Element.Scalar, Descriptor);
  return Element;
}

void Lowering::writeElement(ObjectId Id, const Parts &Object, Value *Index,
                            const Parts &V, const ObjectSet &Stored) {
  const AbstractObject &Array = Graph[Id];
  StringRef Descriptor = Array.elementDescriptor();
  if (Array.Kind == ObjectKind::Literal)
    return;
  if (holdsOwnRows(Graph, Array))
    refuse("cannot replace an element of " + Query.pathOf(Array.Step) +
               ": the rows of a local array stay where they are",
           "copy the values instead");
  else if (Value *Address = addressOfElement(Id, Object, Index))
    storeShared(Address, Descriptor, V, Stored);
  else
    storePrivate(
        {Id, nullptr}, positionOf(Id, Object, Index),
        isReference(Descriptor) ? V : Parts{B.toStorage(V.Scalar, Descriptor)});
}

void Lowering::checkWritable(ArrayRef<ObjectId> Targets) {
  for (ObjectId Id : Targets)
    if (Graph[Id].Kind == ObjectKind::Host &&
        Query.declaredSpace(Graph[Id].Step) == AddressSpace::Constant)
      refuse("cannot write to " + Query.pathOf(Graph[Id].Step) +
                 ": it is @Constant",
             "remove the annotation, or write to another array");
}

Parts Lowering::lowerLength(Call &Access) {
  Parts Object = get(Access.getArgOperand(0));
  ObjectSet Targets = Facts.targetsOf(Access);
  auto Each = [&](ObjectId Id) { return lengthOf(Id, Object); };
  auto IsLoaded = [&](ObjectId Id) {
    return Graph[Id].Kind == ObjectKind::Row ||
           (Graph[Id].Kind == ObjectKind::Host &&
            Graph.formOf(Graph[Id]) == Form::Ragged);
  };
  if (none_of(Targets, IsLoaded))
    return {selectOver(Object, Targets, Each)};
  return dispatch(Object, Targets, &Plan.layoutOf(&Access),
                  [&](ObjectId Id) { return Parts{Each(Id)}; });
}

Parts Lowering::lowerLoad(Call &Access) {
  Parts Object = get(Access.getArgOperand(0));
  Value *Index = scalar(Access.getArgOperand(1));
  ObjectSet Targets = Facts.targetsOf(Access);
  if (Value *Address = commonAddress(Targets, Object, Index))
    return loadShared(Address, Graph[Targets.front()].elementDescriptor());
  return dispatch(Object, Targets, &Plan.layoutOf(&Access),
                  [&](ObjectId Id) { return readElement(Id, Object, Index); });
}

void Lowering::lowerStore(Call &Access) {
  Parts Object = get(Access.getArgOperand(0)), V = get(Access.getArgOperand(2));
  Value *Index = scalar(Access.getArgOperand(1));
  ObjectSet Targets = Facts.targetsOf(Access),
            Stored = Facts.objectsOf(Access.getArgOperand(2));
  checkWritable(Targets);
  if (Value *Address = commonAddress(Targets, Object, Index))
    return storeShared(Address, Graph[Targets.front()].elementDescriptor(), V,
                       Stored);
  dispatch(Object, Targets, nullptr, [&](ObjectId Id) {
    writeElement(Id, Object, Index, V, Stored);
    return Parts();
  });
}

Value *Lowering::lowerStorable(Call &Access) {
  Value *Result =
      selectOver(get(Access.getArgOperand(0)), Facts.targetsOf(Access),
                 [&](ObjectId Array) {
                   return isOneOf(Access.getArgOperand(1), [&](ObjectId Id) {
                     return Facts.canStore(Array, Id);
                   });
                 });
  return Result ? Result : B.getTrue();
}

void Lowering::lowerRequire(Call &Require, Op Operation) {
  AddressSpace Space = Operation.Space;
  for (ObjectId Id : Facts.objectsOf(Require.getArgOperand(0)))
    if (Graph[Id].isArray() && spaceOf(Graph[Id]) != Space)
      refuse(getSpelling(Space) + " cannot work on " + Operation.Text +
                 ": it is passed " +
                 (Graph[Id].Kind == ObjectKind::Host
                      ? Query.pathOf(Graph[Id].Step)
                      : "an array") +
                 ", which is not " + getSpelling(Space),
             "pass an array from a field of the kernel that has the "
             "annotation, or "
             "remove it here: without one, any array will do");
}
