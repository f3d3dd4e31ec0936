//===- Annotations.cpp - What annotations ask of the compiler -------------===//

#include "Annotations.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

namespace {
struct SpaceMarker {
  AddressSpace Space;
  StringLiteral Annotation, Suffix;
};
} // namespace

static constexpr SpaceMarker Markers[] = {
    {AddressSpace::Local, "@Local", "_$local$"},
    {AddressSpace::Constant, "@Constant", "_$constant$"},
    {AddressSpace::Private, "@PrivateMemorySpace", "_$private$"}};

/// Finds an annotation of either of Aparapi's families, given as "@Name".
static const Annotation *findAparapi(ArrayRef<Annotation> All, StringRef Name) {
  for (const Annotation &A : All) {
    StringRef Class = A.Class;
    if ((Class.consume_front("com/aparapi/Kernel$") ||
         Class.consume_front("com/aparapi/opencl/OpenCL$")) &&
        Class == Name.drop_front())
      return &A;
  }
  return nullptr;
}

AddressSpace frontend::getSpace(ArrayRef<Annotation> All, StringRef Name) {
  for (const SpaceMarker &Marker : Markers)
    if (findAparapi(All, Marker.Annotation))
      return Marker.Space;
  for (const SpaceMarker &Marker : Markers)
    if (Name.rtrim("0123456789").ends_with(Marker.Suffix))
      return Marker.Space;
  return AddressSpace::Global;
}

StringRef frontend::getSpelling(AddressSpace Space) {
  for (const SpaceMarker &Marker : Markers)
    if (Marker.Space == Space)
      return Marker.Annotation;
  return "global";
}

int64_t frontend::getPrivateCapacity(const FieldInfo &Field) {
  if (const Annotation *A =
          findAparapi(Field.Annotations, "@PrivateMemorySpace"))
    return A->Integers.empty() ? 0 : A->Integers.front().second;
  int32_t Capacity = 0;
  return Field.Name.rsplit('$').second.getAsInteger(10, Capacity) ? 0
                                                                  : Capacity;
}

bool frontend::isHostOnly(const MethodInfo &Method) {
  return findAparapi(Method.Annotations, "@NoCL");
}

StringRef frontend::getMappedBuiltin(const MethodInfo &Method) {
  // Kernel's own methods are written for the device already.
  const Annotation *A = findAparapi(Method.Annotations, "@OpenCLMapping");
  if (!A || A->Strings.empty() || Method.Owner->Name == AparapiKernelClass)
    return {};
  return A->Strings.front().second;
}

bool frontend::wantsFastMath(const Declaration &Declared) {
  return any_of(Declared.Annotations, [](const Annotation &A) {
    return A.Class == "org/jvm2spirv/FastMath";
  });
}

bool frontend::wantsFastMath(const MethodInfo &Method) {
  // javac names a lambda's body lambda$outer$0, and kotlinc outer$lambda$0.
  StringRef Outer = Method.Name;
  bool IsLambda = Outer.contains("lambda$");
  Outer.consume_front("lambda$");
  Outer = Outer.split('$').first;
  return wantsFastMath(*Method.Owner) ||
         any_of(Method.Owner->Methods, [&](const Declaration &Other) {
           return (&Other == &Method || (IsLambda && Other.Name == Outer)) &&
                  wantsFastMath(Other);
         });
}

/// Why a variable of this type cannot be in \p Space, or empty.
static StringRef whyNot(AddressSpace Space, StringRef Descriptor) {
  StringRef Element = Descriptor.ltrim('[');
  size_t Dimensions = Descriptor.size() - Element.size();
  // A scalar is passed by value, which is as constant as a value can be.
  if (Dimensions == 0)
    return Space == AddressSpace::Constant && !isReference(Element)
               ? ""
               : "it is not an array";
  if (Space == AddressSpace::Private && Dimensions > 1)
    return "it has more than one dimension";
  if (Space == AddressSpace::Local &&
      Descriptor == "[Ljava/util/concurrent/atomic/AtomicInteger;")
    return "";
  return isReference(Element) ? "its elements are objects" : "";
}

namespace {
struct Checker {
  Program &P;
  const ClassFile &Class;
  unsigned Line = 0;

  void refuse(AddressSpace Space, const Twine &What, const Twine &Why) const {
    P.refuse(
        {(getSpelling(Space) + " cannot work on " + What + ": " + Why).str(),
         "put one such annotation on a field or parameter that holds an "
         "array of primitives, or remove it",
         {{.Class = binaryNameOfClass(Class.Name),
           .File = Class.SourceFile.str(),
           .Line = Line}}});
  }

  void checkVariable(ArrayRef<Annotation> All, AddressSpace Space,
                     StringRef Descriptor, const Twine &What) const {
    if (Space == AddressSpace::Global)
      return;
    if (StringRef Why = whyNot(Space, Descriptor); !Why.empty())
      refuse(Space, What, Why);
    for (const SpaceMarker &Marker : Markers)
      if (Marker.Space != Space && findAparapi(All, Marker.Annotation))
        refuse(Space, What, "it is also " + Marker.Annotation);
  }

  void checkNone(const Declaration &Declared, const Twine &What) const {
    if (AddressSpace Space = getSpace(Declared.Annotations);
        Space != AddressSpace::Global)
      refuse(Space, What, "it is not an array");
  }
};
} // namespace

void frontend::checkAnnotations(Program &P, const ClassFile &Class) {
  Checker Check{P, Class};
  Check.checkNone(Class, "the class " + simpleName(Class.Name));
  for (const FieldInfo &Field : Class.Fields) {
    AddressSpace Space = getSpace(Field);
    std::string What =
        "the field " + simpleName(Class.Name) + "." + Field.Name.str();
    Check.checkVariable(Field.Annotations, Space, Field.Descriptor, What);
    if (Space == AddressSpace::Private && getPrivateCapacity(Field) <= 0)
      Check.refuse(Space, What, "its size is not positive");
  }
  for (const MethodInfo &Method : Class.Methods) {
    if (Method.Annotations.empty() && Method.ParameterAnnotations.empty())
      continue;
    Check.Line = Method.Code ? Method.Code->lineAt(0) : 0;
    std::string Name = describeMethod(Method);
    Check.checkNone(Method, "the method " + Name);
    MethodDescriptor Parts = splitMethodDescriptor(Method.Descriptor);
    for (auto [I, All] : enumerate(Method.ParameterAnnotations))
      Check.checkVariable(All, getSpace(All), Parts.Parameters[I],
                          "parameter " + Twine(I + 1) + " of " + Name);
  }
}
