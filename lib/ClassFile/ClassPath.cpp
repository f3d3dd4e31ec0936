//===- ClassPath.cpp - Finds, loads and links classes ---------------------===//
//
// Section numbers are those of the JVM specification. Access is not checked: a
// kernel runs with the rights of the program that launches it.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/ClassFile/ClassPath.h"
#include "LegacyNames.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringRef ObjectClass = "java/lang/Object";

char MissingClassError::ID;

void MissingClassError::log(raw_ostream &OS) const {
  OS << "cannot find class " << binaryNameOfClass(Class)
     << " on the class path";
  if (!Subtype.empty())
    OS << "; it is a supertype of " << binaryNameOfClass(Subtype);
}

std::error_code MissingClassError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

/// An array has the members of Object.
static StringRef holderOfMembers(StringRef Class) {
  return Class.starts_with("[") ? ObjectClass : Class;
}

static SmallVector<StringRef> directSupertypes(const ClassFile &Class) {
  SmallVector<StringRef> Names(Class.Interfaces.begin(),
                               Class.Interfaces.end());
  if (!Class.Super.empty())
    Names.push_back(Class.Super);
  return Names;
}

void ClassPath::append(std::unique_ptr<ClassSource> Source) {
  Sources.push_back(std::move(Source));
}

/// Null if no source has the class.
Expected<std::unique_ptr<ClassFile>> ClassPath::read(StringRef Name) {
  for (const std::unique_ptr<ClassSource> &Source : Sources) {
    auto Bytes = Source->read(Name);
    if (!Bytes)
      return Bytes.takeError();
    if (const std::optional<std::vector<uint8_t>> &Found = *Bytes)
      return ClassFile::parse(*Found);
  }
  if (std::optional<std::string> Old = legacyClassName(Name))
    return read(*Old);
  return nullptr;
}

Expected<const ClassPath::LoadedClass &>
ClassPath::link(StringRef Name, SmallVectorImpl<StringRef> &Subtypes) {
  if (auto Known = Loaded.find(Name); Known != Loaded.end())
    return Known->second;
  auto Fail = [&](const Twine &Reason) {
    return createStringError("cannot load class " + binaryNameOfClass(Name) +
                             ": " + Reason);
  };
  auto TooDeep = [&] {
    return Fail("its hierarchy is deeper than " + Twine(MaxHierarchyDepth) +
                " classes, which is the limit");
  };
  if (is_contained(Subtypes, Name))
    return Fail("it is its own supertype");
  if (Subtypes.size() > MaxHierarchyDepth)
    return TooDeep();

  LoadedClass New;
  if (Error E = read(Name).moveInto(New.File))
    return Fail(toString(std::move(E)));
  if (!New.File)
    return make_error<MissingClassError>(
        Name, Subtypes.empty() ? "" : Subtypes.back());
  if (New.File->Name != Name)
    return Fail("its file holds class " + binaryNameOfClass(New.File->Name));

  Subtypes.push_back(Name);
  auto Pop = make_scope_exit([&] { Subtypes.pop_back(); });
  SmallVector<StringRef> Parents = directSupertypes(*New.File);
  for (auto [Index, ParentName] : enumerate(Parents)) {
    Expected<const LoadedClass &> Parent = link(ParentName, Subtypes);
    if (!Parent)
      return Parent.takeError();
    bool Implements = Index < New.File->Interfaces.size();
    if (Parent->File->is(AccInterface) != Implements)
      return Fail(binaryNameOfClass(ParentName) + " is not " +
                  (Implements ? "an interface" : "a class"));
    New.Depth = std::max(New.Depth, Parent->Depth + 1);
  }
  if (New.Depth > MaxHierarchyDepth)
    return TooDeep();
  return Loaded[Name] = std::move(New);
}

Expected<const ClassFile &> ClassPath::define(std::unique_ptr<ClassFile> File) {
  if (const ClassFile *Known = find(File->Name))
    return *Known;
  for (StringRef Name :
       concat<const StringRef>(ArrayRef(File->Super), File->Interfaces))
    if (Error Cause = load(Name).takeError())
      return Cause;
  LoadedClass &Class = Loaded[File->Name];
  Class.File = std::move(File);
  return *Class.File;
}

Expected<const ClassFile &> ClassPath::load(StringRef Name) {
  if (const ClassFile *Known = find(Name))
    return *Known;
  SmallVector<StringRef> Subtypes;
  Expected<const LoadedClass &> Class = link(modernClassName(Name), Subtypes);
  if (!Class)
    return Class.takeError();
  return *Class->File;
}

bool ClassPath::contains(StringRef Name) {
  auto File = read(Name);
  return errorToBool(File.takeError()) || *File;
}

const ClassFile *ClassPath::find(StringRef Name) const {
  auto Known = Loaded.find(Name);
  return Known == Loaded.end() ? nullptr : Known->second.File.get();
}

const ClassFile *ClassPath::getSuper(const ClassFile &Class) const {
  return find(Class.Super);
}

SmallVector<const ClassFile *>
ClassPath::supertypes(const ClassFile &Class) const {
  SmallVector<const ClassFile *> Order, Waiting = {&Class};
  SmallPtrSet<const ClassFile *, 16> Seen;
  while (!Waiting.empty()) {
    const ClassFile *Next = Waiting.pop_back_val();
    if (!Next || !Seen.insert(Next).second)
      continue;
    Order.push_back(Next);
    SmallVector<StringRef> Parents = directSupertypes(*Next);
    for (StringRef Parent : reverse(Parents))
      Waiting.push_back(find(Parent));
  }
  return Order;
}

bool ClassPath::isSubtype(const ClassFile &Class, StringRef Of) const {
  return Class.Name == Of ||
         any_of(supertypes(Class),
                [&](const ClassFile *Type) { return Type->Name == Of; });
}

Expected<bool> ClassPath::isAssignable(StringRef From, StringRef To) {
  if (From == To || To == ObjectClass)
    return true;
  if (From.consume_front("[")) {
    if (!To.consume_front("["))
      return To == "java/lang/Cloneable" || To == "java/io/Serializable";
    if (!isReference(From) || !isReference(To))
      return false;
    return isAssignable(classOfDescriptor(From), classOfDescriptor(To));
  }
  if (To.starts_with("["))
    return false;
  Expected<const ClassFile &> Class = load(From);
  if (!Class)
    return Class.takeError();
  return isSubtype(*Class, To);
}

// 5.4.3.2
Expected<const FieldInfo &> ClassPath::resolve(const FieldEntry &Entry) {
  Expected<const ClassFile &> Class = load(holderOfMembers(Entry.Class));
  if (!Class)
    return Class.takeError();
  for (const ClassFile *Type : supertypes(*Class))
    if (const FieldInfo *Field = Type->findField(Entry.Name, Entry.Descriptor))
      return *Field;
  return createStringError(
      "cannot find field " + binaryNameOfClass(Entry.Class) + "." + Entry.Name +
      " of type " + sourceNameOfDescriptor(Entry.Descriptor));
}

static bool isVirtual(const MethodInfo *Method) {
  return Method && !Method->is(AccPrivate) && !Method->is(AccStatic);
}

/// Those with a body come first.
SmallVector<const MethodInfo *>
ClassPath::mostSpecificInInterfaces(const ClassFile &Class, StringRef Name,
                                    StringRef Descriptor) const {
  SmallVector<const MethodInfo *> Methods;
  SmallPtrSet<const ClassFile *, 16> Overridden;
  for (const ClassFile *Type : supertypes(Class)) {
    const MethodInfo *Method = Type->findMethod(Name, Descriptor);
    if (!Type->is(AccInterface) || !isVirtual(Method) ||
        Overridden.contains(Type))
      continue;
    Methods.push_back(Method);
    SmallVector<const ClassFile *> Above = supertypes(*Type);
    Overridden.insert(Above.begin() + 1, Above.end());
  }
  erase_if(Methods, [&](auto *M) { return Overridden.contains(M->Owner); });
  std::stable_partition(Methods.begin(), Methods.end(),
                        [](auto *M) { return !M->is(AccAbstract); });
  return Methods;
}

// 5.4.3.3 and 5.4.3.4
Expected<const MethodInfo &> ClassPath::resolve(const MethodEntry &Entry) {
  Expected<const ClassFile &> Class = load(holderOfMembers(Entry.Class));
  if (!Class)
    return Class.takeError();
  if (const MethodInfo *Own = Class->findMethod(Entry.Name, Entry.Descriptor))
    return *Own;
  if (Entry.Name != "<init>") {
    for (const ClassFile *Type = &*Class; (Type = getSuper(*Type));) {
      const MethodInfo *Method = Type->findMethod(Entry.Name, Entry.Descriptor);
      // An interface inherits only Object's public instance methods.
      if (Method && (!Class->is(AccInterface) ||
                     (isVirtual(Method) && Method->is(AccPublic))))
        return *Method;
    }
    auto Inherited =
        mostSpecificInInterfaces(*Class, Entry.Name, Entry.Descriptor);
    if (!Inherited.empty())
      return *Inherited.front();
  }
  if (Entry.Class == "java/lang/invoke/MethodHandle" ||
      Entry.Class == "java/lang/invoke/VarHandle")
    return createStringError("cannot link " + Entry.describe() +
                             ": only a running JVM can call through a handle");
  return createStringError(
      "cannot find method " + Entry.describe() + " that returns " +
      sourceNameOfDescriptor(splitMethodDescriptor(Entry.Descriptor).Result));
}

static StringRef packageOf(const ClassFile &Class) {
  size_t Slash = Class.Name.rfind('/');
  return Class.Name.take_front(Slash == StringRef::npos ? 0 : Slash);
}

// 5.4.5, for one step: overriding is its transitive closure.
static bool overridesDirectly(const MethodInfo &Lower,
                              const MethodInfo &Upper) {
  return Upper.is(AccPublic) || Upper.is(AccProtected) ||
         packageOf(*Lower.Owner) == packageOf(*Upper.Owner);
}

// 5.4.6
Expected<const MethodInfo &> ClassPath::select(StringRef ClassName,
                                               const MethodInfo &Resolved) {
  if (!isVirtual(&Resolved))
    return Resolved;
  Expected<const ClassFile &> Class = load(holderOfMembers(ClassName));
  if (!Class)
    return Class.takeError();
  auto Fail = [&](const Twine &Problem) {
    return createStringError(binaryNameOfClass(ClassName) + Problem +
                             Resolved.describe());
  };

  SmallVector<const MethodInfo *> Declared, Overriders = {&Resolved};
  for (const ClassFile *Type = &*Class; Type; Type = getSuper(*Type)) {
    const auto *Method = Type->findMethod(Resolved.Name, Resolved.Descriptor);
    if (isVirtual(Method))
      Declared.push_back(Method);
    if (Method == &Resolved)
      break;
  }
  for (const MethodInfo *Lower : reverse(Declared))
    if (any_of(Overriders,
               [&](auto *Upper) { return overridesDirectly(*Lower, *Upper); }))
      Overriders.push_back(Lower);

  SmallVector<const MethodInfo *> Best = {Overriders.back()};
  if (Overriders.size() == 1)
    Best = mostSpecificInInterfaces(*Class, Resolved.Name, Resolved.Descriptor);
  if (Best.empty() || Best.front()->is(AccAbstract))
    return Fail(" does not implement ");
  if (Best.size() > 1 && !Best[1]->is(AccAbstract))
    return Fail(" inherits conflicting defaults for ");
  return *Best.front();
}
