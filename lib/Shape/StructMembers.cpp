//===- StructMembers.cpp - Where a StructArray keeps each field -----------===//

#include "jvm2spirv/Shape/StructMembers.h"
#include "jvm2spirv/ClassFile/ClassPath.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/Shape/ScalarTypes.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr int64_t MaxLength = 1 << 20;
static constexpr unsigned MaxMembers = 4096;

static std::optional<int64_t> valueOf(const FieldInfo &Field, StringRef Name) {
  for (const Annotation &A : Field.Annotations)
    if (A.Class == Name && !A.Integers.empty())
      return A.Integers.front().second;
  return std::nullopt;
}

static std::optional<int64_t> positionOf(const FieldInfo *Field) {
  return valueOf(*Field, "org/jvm2spirv/Position");
}

static Error badField(const FieldInfo &Field, const Twine &Problem) {
  return createStringError("the field " + binaryNameOfClass(Field.Owner->Name) +
                           "." + Field.Name + " " + Problem);
}

/// Inherited fields first, and within a class by name.
static SmallVector<const FieldInfo *> getFields(ClassPath &Classes,
                                                const ClassFile &Class) {
  SmallVector<const FieldInfo *> Fields;
  if (const ClassFile *Super = Classes.getSuper(Class))
    Fields = getFields(Classes, *Super);
  size_t Inherited = Fields.size();
  for (const FieldInfo &Field : Class.Fields)
    if (!Field.is(AccStatic) && !Field.is(AccSynthetic))
      Fields.push_back(&Field);
  sort(drop_begin(Fields, Inherited),
       [](auto *A, auto *B) { return A->Name < B->Name; });
  return Fields;
}

static Error checkPositions(ArrayRef<const FieldInfo *> Fields) {
  std::vector<bool> Taken(
      count_if(Fields, [](auto *F) { return positionOf(F).has_value(); }));
  for (const FieldInfo *Field : Fields) {
    std::optional<int64_t> Position = positionOf(Field);
    if (!Position)
      continue;
    std::string Has = "has the position " + std::to_string(*Position);
    if (*Position < 0)
      return badField(*Field, Has + ", which is negative");
    if (static_cast<size_t>(*Position) >= Taken.size())
      return badField(*Field, Has + ", but a lower one is missing");
    if (Taken[*Position])
      return badField(*Field, Has + ", which is a duplicate");
    Taken[*Position] = true;
  }
  return Error::success();
}

namespace {
struct Collector {
  ClassPath &Classes;
  bool InOneColumn = false;
  SmallVector<StringRef> Enclosing;
  unsigned Visited = 0;

  Expected<std::vector<StructField>> collect(StringRef Class, StringRef Prefix);
  /// A field that takes no bytes has no path and nothing nested.
  Expected<StructField> describe(const FieldInfo &, StringRef Prefix);
};
} // namespace

Expected<StructField> Collector::describe(const FieldInfo &Field,
                                          StringRef Prefix) {
  if (++Visited > MaxMembers)
    return badField(Field, "is past the " + Twine(MaxMembers) +
                               " that a struct may have");
  std::string Path = (Prefix + Field.Name).str();
  StringRef Type = Field.Descriptor;
  std::optional<int64_t> Length = valueOf(Field, "org/jvm2spirv/Length");
  if (Length && (!Type.consume_front("[") || isReference(Type)))
    return badField(Field, "has @Length, but is not an array of primitives");
  if (Length && (*Length < 1 || *Length > MaxLength))
    return badField(Field, "has a length outside 1 to " + Twine(MaxLength));
  if (!isReference(Type))
    return StructField{
        &Field,
        {Path, getScalarType(Type), static_cast<unsigned>(Length.value_or(1))}};

  StringRef Class = classOfDescriptor(Type);
  if (Class.starts_with("[") || Class.starts_with("java/") ||
      is_contained(Enclosing, Class))
    return StructField{&Field};
  Expected<std::vector<StructField>> Nested = collect(Class, Path + ".");
  if (!Nested)
    return Nested.takeError();
  return StructField{&Field, {}, std::move(*Nested)};
}

Expected<std::vector<StructField>> Collector::collect(StringRef Class,
                                                      StringRef Prefix) {
  Expected<const ClassFile &> File = Classes.load(Class);
  if (!File)
    return File.takeError();
  std::vector<StructField> Result;
  if (File->is(AccAbstract) || File->is(AccEnum))
    return Result;

  SmallVector<const FieldInfo *> Fields = getFields(Classes, *File);
  if (Error Bad = checkPositions(Fields))
    return Bad;
  bool HasPositions =
      any_of(Fields, [](auto *F) { return positionOf(F).has_value(); });
  if (Enclosing.empty())
    InOneColumn = HasPositions;
  if (InOneColumn)
    stable_sort(Fields,
                [](auto *A, auto *B) { return positionOf(A) < positionOf(B); });

  Enclosing.push_back(Class);
  for (const FieldInfo *Field : Fields) {
    Expected<StructField> Member = describe(*Field, Prefix);
    if (!Member)
      return Member.takeError();
    if (Member->Place.Path.empty() && Member->Nested.empty())
      continue;
    if ((InOneColumn || HasPositions) && !positionOf(Field))
      return badField(*Field, "is missing its @Position");
    Result.push_back(std::move(*Member));
  }
  Enclosing.pop_back();
  return Result;
}

template <typename Range, typename Action>
static void forEachMember(Range &Fields, Action Act) {
  for (auto &Field : Fields) {
    if (Field.Nested.empty())
      Act(Field.Place);
    forEachMember(Field.Nested, Act);
  }
}

/// Places a struct as C does, from \p Offset on, and gives its end.
static unsigned placeLikeC(std::vector<StructField> &Fields, unsigned Offset) {
  unsigned Alignment = 1;
  forEachMember(Fields, [&](const StructMember &Member) {
    Alignment = std::max(Alignment, sizeInBytes(Member.Type));
  });
  Offset = alignTo(Offset, Alignment);
  for (StructField &Field : Fields) {
    if (!Field.Nested.empty()) {
      Offset = placeLikeC(Field.Nested, Offset);
      continue;
    }
    unsigned Size = sizeInBytes(Field.Place.Type);
    Field.Place.Offset = alignTo(Offset, Size);
    Offset = Field.Place.Offset + Size * Field.Place.Count;
  }
  return alignTo(Offset, Alignment);
}

Expected<std::vector<StructField>> jvm2spirv::layOutStruct(ClassPath &Classes,
                                                           StringRef Class) {
  Collector Walk{Classes};
  Expected<std::vector<StructField>> Fields = Walk.collect(Class, "");
  if (!Fields)
    return Fields;
  unsigned Size = Walk.InOneColumn ? placeLikeC(*Fields, 0) : 0, Column = 0;
  forEachMember(*Fields, [&](StructMember &Member) {
    Member.Column = Walk.InOneColumn ? 0 : Column++;
    Member.Stride =
        Walk.InOneColumn ? Size : Member.Count * sizeInBytes(Member.Type);
  });
  return Fields;
}

std::vector<StructMember> jvm2spirv::getMembers(ArrayRef<StructField> Fields) {
  std::vector<StructMember> Members;
  forEachMember(Fields,
                [&](const StructMember &Member) { Members.push_back(Member); });
  return Members;
}
