//===- ObjectGraph.cpp - The objects that a kernel can meet ---------------===//

#include "Link/ObjectGraph.h"
#include "Annotations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

bool frontend::unite(ObjectSet &Into, ArrayRef<ObjectId> From) {
  if (std::ranges::includes(Into, From))
    return false;
  ObjectSet Both;
  std::set_union(Into.begin(), Into.end(), From.begin(), From.end(),
                 std::back_inserter(Both));
  Into = std::move(Both);
  return true;
}

/// The class of the arrays, or objects, \p Level deep in an array of \p Class.
static StringRef classAtLevel(StringRef Class, unsigned Level) {
  return Level ? classOfDescriptor(Class.drop_front(Level)) : Class;
}

ObjectGraph::ObjectGraph(Program &P, ShapeQuery &Query) : Query(Query), P(P) {
  Objects.push_back({ObjectKind::Null});
  Objects.push_back({ObjectKind::Unknown});
  IsAparapi = P.isAssignable(Objects[host(0)].Class, AparapiKernelClass);
}

ObjectId ObjectGraph::intern(AbstractObject Object) {
  // A step that no object has tells a literal with no text from a table.
  auto [It, IsNew] = Ids.try_emplace(
      {Object.Kind == ObjectKind::Literal ? NoObject - 1 : Object.Step,
       Object.Level, Object.Site, Object.Class, Object.Text},
      size());
  if (IsNew)
    Objects.push_back(std::move(Object));
  return It->second;
}

ObjectId ObjectGraph::host(int Step, unsigned Level) {
  return intern({ObjectKind::Host,
                 classAtLevel(P.save(Query.found(Step)->Class), Level), Step,
                 Level});
}

ObjectId ObjectGraph::row(StringRef Class) {
  return intern({ObjectKind::Row, P.save(Class)});
}

ObjectId ObjectGraph::fresh(CallBase &Site, unsigned Level) {
  return intern({ObjectKind::Fresh, classAtLevel(P.getOp(&Site)->Class, Level),
                 NoObject, Level, &Site});
}

ObjectId ObjectGraph::literal(StringRef Class, StringRef Text) {
  return intern({.Kind = ObjectKind::Literal, .Class = Class, .Text = Text});
}

ObjectId ObjectGraph::atStep(int Step) {
  Step = Query.canonical(Step);
  const Found *Object = Query.found(Step);
  if (!Object || Object->Kind == Form::Unused)
    return UnknownObject;
  if (Object->Kind == Form::Null)
    return NullObject;
  return Object->Kind == Form::Row ? row(Object->Class) : host(Step);
}

int ObjectGraph::stepOf(int Parent, const FieldInfo &Field) {
  return Query.step(Parent, Field,
                    Field.Descriptor.starts_with("[") ? getSpace(Field)
                                                      : AddressSpace::Global);
}

std::optional<int> ObjectGraph::stepOfLiteral(const AbstractObject &Object) {
  if (Object.Kind != ObjectKind::Literal || Object.Class != StringClass ||
      !json::isUTF8(Object.Text))
    return std::nullopt;
  return Query.literalStep(Object.Text);
}

ObjectId ObjectGraph::columnOf(ObjectId Columns, unsigned Index) {
  if (Objects[Columns].Kind != ObjectKind::Host)
    return Columns == NullObject ? NullObject : UnknownObject;
  return atStep(
      Query.elementStep(Objects[Columns].Step, static_cast<int>(Index)));
}

ObjectSet ObjectGraph::inTables(StringRef Descriptor) {
  StringRef Declared = classOfDescriptor(Descriptor);
  ObjectSet Result = {NullObject};
  if ((Query.shape().KernelInTables || KernelEscapes) &&
      P.isAssignable(Objects[KernelObject].Class, Declared))
    Result.push_back(KernelObject);
  for (StringRef Table : Query.shape().Tables)
    if (P.isAssignable(P.save(Table), Declared))
      Result.push_back(row(Table));
  sort(Result);
  return Result;
}

Form ObjectGraph::formOf(const AbstractObject &Host) const {
  return Query.found(Host.Step)->Kind;
}

bool ObjectGraph::isWritten(int Step, const FieldInfo &Field) {
  return Step == NoObject ? WrittenStatics.contains(&Field)
                          : Objects[host(Step)].Cells.contains(&Field);
}

bool ObjectGraph::holdsHandles(ObjectId Id) const {
  const AbstractObject &Object = Objects[Id];
  return Object.Kind == ObjectKind::Row ||
         (Object.Kind == ObjectKind::Host && Object.isArray());
}

bool ObjectGraph::canBecomeRow(const AbstractObject &Fresh) const {
  return P.isOp(Fresh.Site, OpKind::New) && !isLambdaClass(Fresh.Class) &&
         none_of(Fresh.Cells, [](auto &Cell) { return !Cell.first->Owner; });
}

bool ObjectGraph::mayBecome(ObjectId Fresh, ObjectId Row) const {
  return Objects[Fresh].Site && Objects[Row].Kind == ObjectKind::Row &&
         Objects[Fresh].Class == Objects[Row].Class;
}

bool ObjectGraph::mayBeInterned(ObjectId A, ObjectId B) const {
  StringRef Class = Objects[A].Class;
  if (Class != Objects[B].Class)
    return false;
  if (Class == StringClass || Class == "java/lang/Class")
    return (Objects[A].Kind == ObjectKind::Literal) !=
           (Objects[B].Kind == ObjectKind::Literal);
  return !getBoxedDescriptor(Class).empty();
}

ObjectSet ObjectGraph::readHostElement(const AbstractObject &Array) {
  if (!Query.followElements(Array.Step))
    return {UnknownObject};
  if (formOf(Array) == Form::Array)
    return inTables(Array.elementDescriptor());
  ObjectSet Result = {host(Array.Step, Array.Level + 1)};
  if (formOf(Array) == Form::Ragged)
    unite(Result, NullObject);
  return Result;
}

ObjectSet ObjectGraph::read(ObjectId Id, const FieldInfo *Field) {
  const AbstractObject &Object = Objects[Id];
  if (Object.Kind == ObjectKind::Unknown)
    return {UnknownObject};
  if (Object.Kind == ObjectKind::Row)
    addCell(Id, Field, {});
  StringRef Descriptor = Field ? Field->Descriptor : Object.elementDescriptor();
  if (!isReference(Descriptor))
    return {};

  ObjectSet Result = Object.Cells.lookup(Field);
  switch (Object.Kind) {
  case ObjectKind::Row:
    if (!Query.follow(Object.Class, Field))
      return {UnknownObject};
    return inTables(Descriptor);
  case ObjectKind::Host:
    if (!Field)
      return readHostElement(Object);
    unite(Result, atStep(stepOf(Object.Step, *Field)));
    return Result;
  case ObjectKind::Fresh:
    unite(Result, !Field && Object.Level + 1 < Object.Site->arg_size()
                      ? fresh(*Object.Site, Object.Level + 1)
                      : NullObject);
    return Result;
  default:
    return {NullObject};
  }
}

void ObjectGraph::addCell(ObjectId Id, const FieldInfo *Field,
                          ArrayRef<ObjectId> Stored) {
  auto [Cell, IsNew] = Objects[Id].Cells.try_emplace(Field);
  Changed |= unite(Cell->second, Stored) || IsNew;
}

void ObjectGraph::write(ObjectId Id, const FieldInfo *Field,
                        ArrayRef<ObjectId> Stored) {
  const AbstractObject &Object = Objects[Id];
  if (Object.Kind == ObjectKind::Unknown || Object.Kind == ObjectKind::Literal)
    return;
  addCell(Id, Field, holdsHandles(Id) ? ArrayRef<ObjectId>() : Stored);
  if (holdsHandles(Id))
    escape(Stored);
  if (Object.Kind != ObjectKind::Host || Stored.empty())
    return;
  // Only a table's column, or an array of handles, can take a reference.
  if (!Field)
    Query[Object.Step].Rearranged |=
        Query[Object.Step].Space != AddressSpace::Local;
  else if (Id != KernelObject)
    Query[Object.Step].Tabled = true;
}

void ObjectGraph::writeStatic(const FieldInfo &Field) {
  Changed |= WrittenStatics.try_emplace(&Field).second;
}

/// Arranges for each object, and what a new one holds, to have a handle.
void ObjectGraph::escape(ArrayRef<ObjectId> Stored) {
  SmallSetVector<ObjectId, 4> Escaping(Stored.begin(), Stored.end());
  for (size_t I = 0; I < Escaping.size(); ++I) {
    const AbstractObject &Object = Objects[Escaping[I]];
    if (Escaping[I] == KernelObject) {
      Changed |= !std::exchange(KernelEscapes, true);
    } else if (Object.Kind == ObjectKind::Host) {
      Step &S = Query[Object.Step];
      if (S.Space == AddressSpace::Global || S.Space == AddressSpace::Constant)
        (Object.Level ? S.Rearranged : S.Tabled) = true;
    } else if (Object.Kind == ObjectKind::Fresh && canBecomeRow(Object)) {
      Query.requireTable(Object.Class);
      for (const auto &[Field, Held] : Object.Cells) {
        addCell(row(Object.Class), Field, {});
        Escaping.insert(Held.begin(), Held.end());
      }
    } else {
      stepOfLiteral(Object);
    }
  }
}

void ObjectGraph::tableLinkedObjects(ArrayRef<ObjectId> Walked) {
  for (ObjectId Id : Walked) {
    const AbstractObject &Object = Objects[Id];
    if (Object.Kind != ObjectKind::Host || Walked.size() < 2)
      continue;
    for (int Up = Query[Object.Step].Parent; Up > 0; Up = Query[Up].Parent)
      if (ObjectId Ancestor = atStep(Up);
          is_contained(Walked, Ancestor) &&
          Objects[Ancestor].Class == Object.Class)
        Query[Object.Step].Tabled = true;
  }
}
