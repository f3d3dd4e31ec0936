//===- DeclaredShape.cpp - A shape from declared types --------------------===//

#include "jvm2spirv/Shape/DeclaredShape.h"
#include "jvm2spirv/ClassFile/ClassPath.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/Shape/ShapeQuery.h"
#include "jvm2spirv/Shape/StructMembers.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace jvm2spirv;

char UnboundClassError::ID;

void UnboundClassError::log(raw_ostream &OS) const {
  OS << "the exact class of " << Key << " is not known, since "
     << binaryNameOfClass(Class) << " is abstract: name it with --bind " << Key
     << "=CLASS";
}

std::error_code UnboundClassError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

static std::string withSlashes(StringRef Name) {
  std::string Internal = Name.str();
  std::ranges::replace(Internal, '.', '/');
  return Internal;
}

static Expected<const FieldInfo &> findField(ClassPath &Classes,
                                             StringRef Owner, StringRef Name) {
  Expected<const ClassFile &> File = Classes.load(Owner);
  if (!File)
    return File.takeError();
  for (const FieldInfo &Field : File->Fields)
    if (Field.Name == Name)
      return Field;
  return createStringError(binaryNameOfClass(Owner) + " has no field " + Name);
}

DeclaredShape::DeclaredShape(ClassPath &Classes, StringRef KernelClass,
                             StringMap<std::string> Bindings)
    : Classes(Classes), KernelClass(KernelClass),
      Bindings(std::move(Bindings)) {}

Error DeclaredShape::checkConcrete(StringRef Class, StringRef Key) {
  if (Class.starts_with("["))
    return Error::success();
  Expected<const ClassFile &> File = Classes.load(Class);
  if (!File)
    return File.takeError();
  if (!File->is(AccAbstract) || File->is(AccEnum))
    return Error::success();
  return make_error<UnboundClassError>(Class, Key);
}

Error DeclaredShape::addTables(Shape &Result, StringRef Descriptor,
                               bool IsElement) {
  if (!isReference(Descriptor))
    return Error::success();
  StringRef Declared = classOfDescriptor(Descriptor);
  std::string Key = binaryNameOfClass(Declared);
  auto Bound = Bindings.find(Key);
  std::string Names =
      Bound == Bindings.end() ? Declared.str() : withSlashes(Bound->second);
  for (StringRef Class : split(Names, ',')) {
    if (Error Abstract = checkConcrete(Class, Key))
      return Abstract;
    // A field of the kernel's class is taken to lead back to the kernel.
    Result.KernelInTables |= Class == KernelClass;
    if ((IsElement || Class != KernelClass) &&
        !is_contained(Result.Tables, Class))
      Result.Tables.push_back(Class.str());
  }
  return Error::success();
}

static Form formOf(const Step &S, StringRef Class) {
  bool IsLocal = S.Space == AddressSpace::Local;
  if (Class == MemoryClass)
    return Form::Memory;
  if (S.Tabled && !IsLocal)
    return Form::Row;
  if (!Class.starts_with("["))
    return Form::Object;
  bool IsNested = Class.starts_with("[[") && !Class.ends_with(";");
  if (IsLocal ? isReference(Class.drop_front())
              : IsNested && S.Elements && !S.Rearranged)
    return Form::Dense;
  return Form::Array;
}

Expected<Found> DeclaredShape::describeStep(const Reach &Asked,
                                            const Shape &Result, size_t Number,
                                            StringRef Path) {
  const Step &S = Asked.Steps[Number];
  if (S.Parent != NoObject && (Result.Objects[S.Parent].Kind == Form::Row ||
                               Result.Objects[S.Parent].Kind == Form::Unused))
    return Found();
  if (S.Index >= 0)
    return Found{Form::Memory, MemoryClass.str()};
  if (S.Owner.empty())
    return Found{Form::Row, "java/lang/String"};
  Expected<const FieldInfo &> Field = findField(Classes, S.Owner, S.Field);
  if (!Field)
    return Field.takeError();
  if (!isReference(Field->Descriptor))
    return Found();

  auto Bound = Bindings.find(Path);
  Found Object{.Class = Bound == Bindings.end()
                            ? classOfDescriptor(Field->Descriptor).str()
                            : withSlashes(Bound->second)};
  if (Error Abstract = checkConcrete(Object.Class, Path))
    return Abstract;
  Expected<bool> Fits =
      Classes.isAssignable(Object.Class, classOfDescriptor(Field->Descriptor));
  if (!Fits)
    return Fits.takeError();
  if (!*Fits)
    return createStringError(Path + " cannot hold a " +
                             binaryNameOfClass(Object.Class));
  Object.Kind = formOf(S, Object.Class);
  if (Object.Kind != Form::Array || isReference(Object.Class.substr(1)))
    if (is_contained(Result.Tables, Object.Class))
      Object.Kind = Form::Row;

  // The element class is the argument in "Lorg/jvm2spirv/StructArray<La/B;>;".
  if (Object.Class == StructStorageClass && S.Parent > 0) {
    const Step &Holder = Asked.Steps[S.Parent];
    Expected<const FieldInfo &> Array =
        findField(Classes, Holder.Owner, Holder.Field);
    if (!Array)
      return Array.takeError();
    Object.ElementClass = Array->Signature.split("<L").second.take_until(
        [](char C) { return C == ';' || C == '<'; });
  }
  return Object;
}

Expected<Shape> DeclaredShape::describe(const Reach &Asked) {
  Shape Result{.Tables = Asked.Tables};
  for (const Link &L : Asked.Links) {
    StringRef Descriptor = StringRef(L.Table).drop_front();
    if (!L.Field.empty()) {
      Expected<const FieldInfo &> Field = findField(Classes, L.Owner, L.Field);
      if (!Field)
        return Field.takeError();
      Descriptor = Field->Descriptor;
    }
    if (Error Cause = addTables(Result, Descriptor, L.Field.empty()))
      return Cause;
  }

  // A new table turns the objects of its class into rows, so go round again.
  for (size_t Known = SIZE_MAX; Known != Result.Tables.size();) {
    Known = Result.Tables.size();
    Result.Objects = {{Form::Object, KernelClass}};
    std::vector<std::string> Paths = {""};
    for (size_t Number = 1; Number < Asked.Steps.size(); ++Number) {
      const Step &S = Asked.Steps[Number];
      Paths.push_back(
          getStepPath(S, S.Parent == NoObject ? "" : Paths[S.Parent]));
      Expected<Found> Object =
          describeStep(Asked, Result, Number, Paths.back());
      if (!Object)
        return Object.takeError();
      if (Object->Kind == Form::Row &&
          !is_contained(Result.Tables, Object->Class))
        Result.Tables.push_back(Object->Class);
      if (Object->Kind == Form::Array && S.Elements)
        if (Error Cause =
                addTables(Result, StringRef(Object->Class).drop_front(),
                          /*IsElement=*/true))
          return Cause;
      Result.Objects.push_back(std::move(*Object));
    }
  }
  sort(Result.Tables);
  return Result;
}
