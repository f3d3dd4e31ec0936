//===- ShapeQuery.cpp - The questions so far, and the answers -------------===//

#include "jvm2spirv/Shape/ShapeQuery.h"
#include "jvm2spirv/ClassFile/ClassFile.h"
#include "jvm2spirv/Support/Diagnostic.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr size_t MaxSteps = 16384;

ShapeQuery::ShapeQuery(ShapeSource &Source) : Source(Source), Fields{nullptr} {
  Asked.Steps.emplace_back();
}

static Step makeStep(int Parent, const FieldInfo &Field) {
  return {Parent, Field.Owner->Name.str(), Field.Name.str()};
}

int ShapeQuery::step(int Parent, const FieldInfo &Field, AddressSpace Space) {
  auto [It, IsNew] = Numbers.try_emplace({Parent, &Field}, Fields.size());
  if (IsNew) {
    Asked.Steps.emplace_back(makeStep(Parent, Field)).Space = Space;
    Fields.push_back(&Field);
  }
  return It->second;
}

int ShapeQuery::elementStep(int Parent, int Index) {
  for (auto [Number, Known] : enumerate(Asked.Steps))
    if (Known.Parent == Parent && Known.Index == Index)
      return static_cast<int>(Number);
  Asked.Steps.push_back({.Parent = Parent, .Index = Index});
  Fields.push_back(nullptr);
  return static_cast<int>(Fields.size()) - 1;
}

int ShapeQuery::literalStep(StringRef Text) {
  Step Wanted{.Field = Text.str(), .Tabled = true};
  size_t Number = find(Asked.Steps, Wanted) - Asked.Steps.begin();
  if (Number == Asked.Steps.size()) {
    Asked.Steps.push_back(std::move(Wanted));
    Fields.push_back(nullptr);
  }
  return static_cast<int>(Number);
}

bool ShapeQuery::follow(StringRef Table, const FieldInfo *Field) {
  Link Wanted{Table.str()};
  if (Field) {
    Wanted.Owner = Field->Owner->Name;
    Wanted.Field = Field->Name;
  }
  if (!is_contained(Asked.Links, Wanted))
    Asked.Links.push_back(Wanted);
  return is_contained(Answered.Links, Wanted);
}

bool ShapeQuery::followElements(int Number) {
  Asked.Steps[Number].Elements = true;
  return Answered.Steps[Number].Elements;
}

void ShapeQuery::requireTable(StringRef Class) {
  if (!is_contained(Asked.Tables, Class))
    Asked.Tables.push_back(Class.str());
}

void ShapeQuery::requireInitialised(StringRef Class) {
  if (!is_contained(Asked.Initialised, Class))
    Asked.Initialised.push_back(Class.str());
}

Error ShapeQuery::refresh() {
  if (Asked.Steps.size() > MaxSteps)
    return make_error<DiagnosticError>(std::vector<Diagnostic>{
        {"the kernel reads more than " + std::to_string(MaxSteps) +
             " reference fields of single objects",
         "keep the objects in an array"}});
  Expected<Shape> Described = Source.describe(Asked);
  if (!Described)
    return Described.takeError();
  if (Described->Objects.size() != Asked.Steps.size())
    return make_error<InternalError>("the shape does not answer each step");
  Answer = std::move(*Described);
  Answered = Asked;
  return Error::success();
}

int ShapeQuery::canonical(int Number) const {
  const Found *Object = found(Number);
  return Object && Object->Kind == Form::Same && Object->SameAs >= 0 &&
                 Object->SameAs < Number
             ? canonical(Object->SameAs)
             : Number;
}

const Found *ShapeQuery::found(int Number) const {
  return static_cast<size_t>(Number) < Answer.Objects.size()
             ? &Answer.Objects[Number]
             : nullptr;
}

AddressSpace ShapeQuery::declaredSpace(int Number) const {
  AddressSpace Space = Asked.Steps[Number].Space;
  if (Space == AddressSpace::Constant)
    for (auto [Other, Object] : zip(Asked.Steps, Answer.Objects))
      if (Object.Kind == Form::Same && Object.SameAs == Number &&
          Other.Space != Space)
        return AddressSpace::Global;
  return Space;
}

std::string jvm2spirv::getStepPath(const Step &S, StringRef ParentPath) {
  if (S.Index >= 0)
    return (ParentPath + "[" + Twine(S.Index) + "]").str();
  if (S.Parent == NoObject)
    ParentPath = StringRef(S.Owner).substr(S.Owner.rfind('/') + 1);
  return ParentPath.empty() ? S.Field : (ParentPath + "." + S.Field).str();
}

std::string ShapeQuery::pathOf(int Number) const {
  if (Number == NoObject)
    return "";
  const Step &S = Asked.Steps[Number];
  return getStepPath(S, pathOf(S.Parent));
}

std::string ShapeQuery::pathOf(int Parent, const FieldInfo &Field) const {
  return getStepPath(makeStep(Parent, Field), pathOf(Parent));
}
