//===- ClassFile.cpp - Parses and checks a class file ---------------------===//

#include "jvm2spirv/ClassFile/ClassFile.h"
#include "ClassReader.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr uint32_t Magic = 0xcafebabe;
static constexpr uint16_t AccModule = 0x8000;

/// Reads the index of a class that is not an array. 0 gives an empty name.
static StringRef readOptionalClass(ClassReader &R) {
  unsigned Index = R.u16();
  StringRef Name = Index ? R.entry<ClassEntry>(Index).Name : "";
  R.require(!Name.starts_with("["), "an array stands where a class must");
  return Name;
}

static StringRef readClass(ClassReader &R) {
  StringRef Name = readOptionalClass(R);
  R.require(!Name.empty(), "a class has no name");
  return Name;
}

static bool readCodeAttribute(ClassReader &R, StringRef Name,
                              MethodCode &Code) {
  if (Name == "LineNumberTable") {
    R.repeat([&] { Code.Lines.push_back({R.u16(), R.u16()}); });
    return true;
  }
  if (Name != "LocalVariableTable")
    return false;
  R.repeat([&] {
    uint32_t Start = R.u16(), Length = R.u16();
    StringRef Variable = R.text(R.u16());
    R.u16(); // Its descriptor.
    Code.Variables.push_back({Start, Start + Length, R.u16(), Variable});
  });
  return true;
}

static MethodCode readCode(ClassReader &R, const MethodInfo &Method) {
  MethodCode Code;
  Code.MaxStack = R.u16();
  Code.MaxLocals = R.u16();
  Code.Bytes = arrayRefFromStringRef(R.keep(R.bytes(R.u32())));
  R.require(!Code.Bytes.empty() && Code.Bytes.size() <= UINT16_MAX,
            "the code of " + Method.Name + " has an impossible length");
  R.require(splitMethodDescriptor(Method.Descriptor).parameterSlots() +
                    !Method.is(AccStatic) <=
                Code.MaxLocals,
            "the parameters of " + Method.Name + " do not fit its locals");
  R.repeat([&] {
    Code.Handlers.push_back({R.u16(), R.u16(), R.u16(), readOptionalClass(R)});
  });
  R.attributes(
      [&](StringRef Name) { return readCodeAttribute(R, Name, Code); });
  stable_sort(Code.Lines, less_first());
  return Code;
}

static bool isConstantOfType(const PoolEntry &Entry, StringRef Descriptor) {
  switch (Descriptor.front()) {
  case 'J':
    return std::holds_alternative<int64_t>(Entry);
  case 'F':
    return std::holds_alternative<float>(Entry);
  case 'D':
    return std::holds_alternative<double>(Entry);
  case 'L':
  case '[':
    return std::holds_alternative<StringEntry>(Entry) &&
           Descriptor == "Ljava/lang/String;";
  default:
    return std::holds_alternative<int32_t>(Entry);
  }
}

static bool readOwnAttribute(ClassReader &R, StringRef Name, FieldInfo &Field) {
  // The JVM ignores the constant of an instance field.
  if (Name != "ConstantValue" || !Field.is(AccStatic))
    return false;
  Field.ConstantValue = R.u16();
  ArrayRef<PoolEntry> Pool = R.Class.Pool.Entries;
  R.require(Field.ConstantValue < Pool.size() &&
                isConstantOfType(Pool[Field.ConstantValue], Field.Descriptor),
            "the constant of field " + Field.Name + " has the wrong type");
  return true;
}

static bool readOwnAttribute(ClassReader &R, StringRef Name,
                             MethodInfo &Method) {
  if (Name != "Code")
    return readParameterAnnotations(R, Name, Method);
  R.require(!Method.Code, "method " + Method.Name + " has two bodies");
  Method.Code = readCode(R, Method);
  return true;
}

template <typename T>
static void readMembers(ClassReader &R, std::vector<T> &Members,
                        TextKind DescriptorKind) {
  DenseSet<std::pair<StringRef, StringRef>> Seen;
  R.repeat([&] {
    T &New = Members.emplace_back();
    New.Owner = &R.Class;
    New.Access = R.u16();
    New.Name = R.text(R.u16(), TextKind::MemberName);
    New.Descriptor = R.text(R.u16(), DescriptorKind);
    R.require(Seen.insert({New.Name, New.Descriptor}).second,
              New.Name + " is declared twice");
    // Before Java 7 an initialiser was static whatever its flags said.
    if (New.Name == "<clinit>" && DescriptorKind == TextKind::MethodDescriptor)
      New.Access = AccStatic;
    R.attributes([&](StringRef Name) {
      if (Name != "Signature")
        return readAnnotations(R, Name, New.Annotations) ||
               readOwnAttribute(R, Name, New);
      New.Signature = R.text(R.u16(), TextKind::Signature);
      return true;
    });
  });
}

static void readRecordComponents(ClassReader &R) {
  DenseMap<StringRef, FieldInfo *> Fields;
  for (FieldInfo &Field : R.Class.Fields)
    Fields.try_emplace(Field.Name, &Field);
  R.repeat([&] {
    StringRef Component = R.text(R.u16());
    R.u16(); // Its descriptor.
    std::vector<Annotation> Annotations;
    R.attributes(
        [&](StringRef Name) { return readAnnotations(R, Name, Annotations); });
    FieldInfo *Field = Fields.lookup(Component);
    if (!Field)
      return;
    Fields.erase(Component);
    // The compiler has copied to the field those that may stand on one.
    DenseSet<StringRef> Present;
    for (const Annotation &Own : Field->Annotations)
      Present.insert(Own.Class);
    for (Annotation &Other : Annotations)
      if (!Present.contains(Other.Class))
        Field->Annotations.push_back(std::move(Other));
  });
}

static void readBootstrapMethods(ClassReader &R) {
  R.repeat([&] {
    BootstrapMethod &Method = R.Class.BootstrapMethods.emplace_back();
    Method.Handle = R.u16();
    R.entry<MethodHandleEntry>(Method.Handle);
    R.repeat([&] {
      uint16_t Index = Method.Arguments.emplace_back(R.u16());
      R.require(R.Class.Pool.slotsOfLoadable(Index) != 0,
                "a bootstrap argument is not a loadable constant");
    });
  });
}

static void readClassAttributes(ClassReader &R) {
  bool HasComponents = false;
  R.attributes([&](StringRef Name) {
    if (Name == "SourceFile")
      R.Class.SourceFile = R.text(R.u16());
    else if (Name == "BootstrapMethods")
      readBootstrapMethods(R);
    else if (Name == "Record" && !std::exchange(HasComponents, true))
      readRecordComponents(R);
    else
      return readAnnotations(R, Name, R.Class.Annotations);
    return true;
  });
}

/// The checks that need the whole class.
static void checkClass(ClassReader &R) {
  const ClassFile &Class = R.Class;
  R.require(Class.Super.empty() == (Class.Name == "java/lang/Object" ||
                                    (Class.Access & AccModule) != 0),
            "every class but java.lang.Object must have a superclass");
  for (const MethodInfo &Method : Class.Methods) {
    bool NeedsCode = !Method.is(AccAbstract) && !Method.is(AccNative);
    R.require(Method.Code.has_value() == NeedsCode,
              "method " + Method.Name +
                  (NeedsCode ? " has no code" : " must not have code"));
    R.require(Method.Name != "<init>" || (NeedsCode && !Method.is(AccStatic)),
              "a constructor is static, abstract or native");
  }
  auto CheckBootstrap = [&](const auto *Entry) {
    R.require(!Entry || Entry->Bootstrap < Class.BootstrapMethods.size(),
              "a dynamic constant has no bootstrap method");
  };
  for (const PoolEntry &Entry : Class.Pool.Entries) {
    CheckBootstrap(std::get_if<InvokeDynamicEntry>(&Entry));
    CheckBootstrap(std::get_if<DynamicEntry>(&Entry));
  }
}

static Error readHeader(ClassReader &R) {
  if (R.u32() != Magic && R.ok())
    return createStringError(
        "not a class file: it does not begin with 0xCAFEBABE");
  R.u16(); // The minor version.
  unsigned Major = R.Class.MajorVersion = R.u16();
  if (R.ok() && (Major < OldestClassVersion || Major > NewestClassVersion))
    return createStringError(
        "class file version " + Twine(Major) + " is not among the supported " +
        Twine(OldestClassVersion) + " to " + Twine(NewestClassVersion) +
        "; compile with --release " +
        Twine(releaseOfClassVersion(NewestClassVersion)) + " or lower");
  return Error::success();
}

Expected<std::unique_ptr<ClassFile>> ClassFile::parse(ArrayRef<uint8_t> Bytes) {
  if (Error E = checkClassSize(Bytes.size()))
    return E;
  auto Class = std::make_unique<ClassFile>();
  ClassReader R(Bytes, *Class);
  if (Error E = readHeader(R))
    return E;
  readConstantPool(R);
  Class->Access = R.u16();
  Class->Name = readClass(R);
  Class->Super = readOptionalClass(R);
  R.repeat([&] { Class->Interfaces.push_back(readClass(R)); });
  readMembers(R, Class->Fields, TextKind::FieldDescriptor);
  readMembers(R, Class->Methods, TextKind::MethodDescriptor);
  readClassAttributes(R);
  checkClass(R);
  if (Error E = R.finish())
    return E;
  return Class;
}

Error jvm2spirv::checkClassSize(uint64_t Bytes) {
  if (Bytes <= MaxClassBytes)
    return Error::success();
  return createStringError("it has " + Twine(Bytes) +
                           " bytes, and the limit is " +
                           Twine(MaxClassBytes >> 20) + " MiB");
}

template <typename T>
static const T *findMember(const std::vector<T> &Members, StringRef Name,
                           StringRef Descriptor) {
  for (const T &Candidate : Members)
    if (Candidate.Name == Name && Candidate.Descriptor == Descriptor)
      return &Candidate;
  return nullptr;
}

const FieldInfo *ClassFile::findField(StringRef Name,
                                      StringRef Descriptor) const {
  return findMember(Fields, Name, Descriptor);
}

const MethodInfo *ClassFile::findMethod(StringRef Name,
                                        StringRef Descriptor) const {
  return findMember(Methods, Name, Descriptor);
}

unsigned MethodCode::lineAt(uint32_t Offset) const {
  auto After = partition_point(
      Lines, [&](const auto &Line) { return Line.first <= Offset; });
  return After == Lines.begin() ? 0 : std::prev(After)->second;
}

std::string MethodEntry::describe() const {
  return binaryNameOfClass(Class) + "." + Name.str() + "(" +
         sourceParameters(Descriptor) + ")";
}

std::string MethodInfo::describe() const {
  return MethodEntry{Owner->Name, Name, Descriptor}.describe();
}
