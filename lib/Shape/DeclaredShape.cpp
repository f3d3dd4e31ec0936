//===- DeclaredShape.cpp - A shape from declared types --------------------===//

#include "jvm2spirv/Shape/DeclaredShape.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/ClassPath.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/Shape/ShapeQuery.h"
#include "jvm2spirv/Shape/StructMembers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringRef ErasedClass = "java/lang/Object";

char UnboundClassError::ID;

void UnboundClassError::log(raw_ostream &OS) const {
  OS << "the exact class of " << Key << " is not known, since "
     << (Class == ErasedClass ? "its generic type is erased"
                              : binaryNameOfClass(Class) + " is abstract")
     << ": name it with --bind " << Key << "=CLASS";
}

std::error_code UnboundClassError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

static std::string withSlashes(StringRef Name) {
  std::string Internal = Name.str();
  std::ranges::replace(Internal, '.', '/');
  return Internal;
}

/// The key of the binding for the elements of what is at \p Path.
static std::string getElementsKey(StringRef Path) {
  return (Path + "[]").str();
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

/// The class of each of an enum's constants, by name: one with a body has its
/// own. Empty for any other class.
static MapVector<StringRef, StringRef> classesOfConstants(ClassPath &Classes,
                                                          StringRef Class) {
  MapVector<StringRef, StringRef> Result;
  Expected<const ClassFile &> Enum = Classes.load(Class);
  if (!Enum) {
    consumeError(Enum.takeError());
    return Result;
  }
  const MethodInfo *Initialiser = Enum->findMethod("<clinit>", "()V");
  if (!Enum->is(AccEnum) || !Initialiser || !Initialiser->Code)
    return Result;
  auto Code = expectedToOptional(decode(*Initialiser));
  if (!Code)
    return Result;
  for (auto [Make, Assign] : zip(*Code, drop_begin(*Code))) {
    if (Make.Op != Opcode::Invokespecial || Assign.Op != Opcode::Putstatic)
      continue;
    const auto *Field = Enum->Pool.get<FieldEntry>(Assign.Operand);
    if (Field->Descriptor == descriptorOfClass(Class))
      Result[Field->Name] = Enum->Pool.get<MethodEntry>(Make.Operand)->Class;
  }
  return Result;
}

/// Whether javac has erased the field's type, or that of its elements. The
/// JDK's collections keep theirs in an Object[].
static bool isErased(const FieldInfo &Field) {
  return Field.Descriptor.ltrim('[') == descriptorOfClass(ErasedClass) &&
         (Field.Signature.ltrim('[').starts_with("T") ||
          Field.Owner->Name.starts_with("java/util/"));
}

/// "La/B;" for "La/List<+La/B;>;". Empty unless there is one argument.
static StringRef getOnlyArgument(StringRef Signature) {
  StringRef Argument = Signature.split('<').second.ltrim('+');
  if (!Argument.consume_back(">;") || Argument.starts_with("-") ||
      Argument.starts_with("*"))
    return "";
  StringRef Rest = Argument;
  takeGenericType(Rest);
  return Rest.empty() ? Argument : "";
}

static std::string getErasure(StringRef Signature) {
  auto [Raw, Arguments] = Signature.split('<');
  return (Raw + (Arguments.empty() ? "" : ";")).str();
}

/// The type argument of the object at a step, or empty if no field gives it.
static StringRef findTypeArgument(ClassPath &Classes, const Reach &Asked,
                                  int Number) {
  if (Number <= 0)
    return "";
  const Step &S = Asked.Steps[Number];
  Expected<const FieldInfo &> Field = findField(Classes, S.Owner, S.Field);
  if (!Field) {
    consumeError(Field.takeError());
    return "";
  }
  StringRef Argument =
      getOnlyArgument(Field->Signature.starts_with("T")
                          ? findTypeArgument(Classes, Asked, S.Parent)
                          : Field->Signature);
  if (Argument.starts_with("T"))
    return findTypeArgument(Classes, Asked, S.Parent);
  return Argument.ltrim('[').starts_with("T") ? "" : Argument;
}

/// The descriptor of the field at a step, with its holder's type argument in
/// place of an erased type.
static Expected<std::string> findDeclaredType(ClassPath &Classes,
                                              const Reach &Asked, const Step &S,
                                              StringRef Path) {
  Expected<const FieldInfo &> Field = findField(Classes, S.Owner, S.Field);
  if (!Field)
    return Field.takeError();
  if (S.Parent <= 0 || !isErased(*Field))
    return Field->Descriptor.str();
  StringRef Argument = findTypeArgument(Classes, Asked, S.Parent);
  if (Argument.empty())
    return make_error<UnboundClassError>(ErasedClass, Path);
  return Field->Descriptor.split('L').first.str() + getErasure(Argument);
}

/// Whether another step may lead to the same constant of an enum.
static bool mayBeShared(ClassPath &Classes, const Reach &Asked,
                        const FieldInfo &Field) {
  auto IsOfSameType = [&](const Step &S) {
    Expected<const FieldInfo &> Other = findField(Classes, S.Owner, S.Field);
    return !errorToBool(Other.takeError()) &&
           Other->Descriptor == Field.Descriptor;
  };
  return Field.Descriptor.starts_with("L") &&
         !classesOfConstants(Classes, classOfDescriptor(Field.Descriptor))
              .empty() &&
         count_if(drop_begin(Asked.Steps), IsOfSameType) > 1;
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
  if (!File->is(AccAbstract))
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
  SmallVector<StringRef> Members;
  if (Bound == Bindings.end() && !Declared.starts_with("["))
    append_range(Members,
                 make_second_range(classesOfConstants(Classes, Declared)));
  if (Members.empty())
    append_range(Members, split(Names, ','));
  for (StringRef Class : Members) {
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

  Found Object;
  if (auto Bound = Bindings.find(Path); Bound != Bindings.end()) {
    Object.Class = withSlashes(Bound->second);
  } else if (Field->is(AccEnum)) {
    Object.Class = classesOfConstants(Classes, S.Owner).lookup(S.Field);
  }
  if (Object.Class.empty()) {
    // The elements of an erased array have a binding of their own.
    Expected<std::string> Declared =
        Field->Descriptor.starts_with("[")
            ? Field->Descriptor.str()
            : findDeclaredType(Classes, Asked, S, Path);
    if (!Declared)
      return Declared.takeError();
    Object.Class = classOfDescriptor(*Declared);
  }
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
    if (is_contained(Result.Tables, Object.Class) ||
        mayBeShared(Classes, Asked, *Field))
      Object.Kind = Form::Row;

  if (Object.Class == StructStorageClass && S.Parent > 0) {
    std::string Key = getElementsKey(Path.rsplit('.').first);
    auto Bound = Bindings.find(Key);
    StringRef Argument = findTypeArgument(Classes, Asked, S.Parent);
    if (Bound == Bindings.end() && Argument.empty())
      return make_error<UnboundClassError>(ErasedClass, Key);
    Object.ElementClass = Bound == Bindings.end()
                              ? classOfDescriptor(getErasure(Argument)).str()
                              : withSlashes(Bound->second);
  }
  return Object;
}

Error DeclaredShape::addElementTables(Shape &Result, const Reach &Asked,
                                      const Step &S, StringRef Class,
                                      StringRef Path) {
  std::string Key = getElementsKey(Path);
  if (auto Bound = Bindings.find(Key); Bound != Bindings.end()) {
    for (StringRef Name : split(Bound->second, ','))
      if (Error Cause = addTables(Result, descriptorOfClass(withSlashes(Name)),
                                  /*IsElement=*/true))
        return Cause;
    return Error::success();
  }
  Expected<std::string> Declared =
      Class.ltrim('[') == descriptorOfClass(ErasedClass)
          ? findDeclaredType(Classes, Asked, S, Key)
          : Class.str();
  if (!Declared)
    return Declared.takeError();
  return addTables(Result, StringRef(*Declared).drop_front(),
                   /*IsElement=*/true);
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
      if (std::string Key = binaryNameOfClass(ErasedClass);
          isErased(*Field) && !Bindings.contains(Key))
        return make_error<UnboundClassError>(ErasedClass, Key);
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
                addElementTables(Result, Asked, S, Object->Class, Paths.back()))
          return Cause;
      Result.Objects.push_back(std::move(*Object));
    }
  }
  sort(Result.Tables);
  return Result;
}
