//===- Annotations.cpp - Reads annotations --------------------------------===//

#include "ClassReader.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static Annotation readAnnotation(ClassReader &R, unsigned Depth);

/// Adds the element \p Name to \p Into if it is an integer or a string.
static void readElement(ClassReader &R, StringRef Name, Annotation &Into,
                        unsigned Depth) {
  R.require(Depth < MaxAnnotationDepth, "annotations nest deeper than " +
                                            Twine(MaxAnnotationDepth) +
                                            " levels, which is the limit");
  switch (R.u8()) {
  case 'Z':
  case 'B':
  case 'C':
  case 'S':
  case 'I':
    Into.Integers.emplace_back(Name, R.entry<int32_t>(R.u16()));
    return;
  case 'J':
    Into.Integers.emplace_back(Name, R.entry<int64_t>(R.u16()));
    return;
  case 's':
    Into.Strings.emplace_back(Name, R.text(R.u16()));
    return;
  case 'F':
  case 'D':
  case 'c':
    R.u16();
    return;
  case 'e':
    R.u32();
    return;
  case '@':
    readAnnotation(R, Depth + 1);
    return;
  case '[':
    R.repeat([&] {
      Annotation Dropped;
      readElement(R, Name, Dropped, Depth + 1);
    });
    return;
  default:
    R.fail("an annotation has an element of an unknown kind");
  }
}

static Annotation readAnnotation(ClassReader &R, unsigned Depth) {
  Annotation Result;
  Result.Class = classOfDescriptor(R.text(R.u16(), TextKind::FieldDescriptor));
  R.repeat([&] { readElement(R, R.text(R.u16()), Result, Depth); });
  return Result;
}

static void readList(ClassReader &R, std::vector<Annotation> &List) {
  R.repeat([&] { List.push_back(readAnnotation(R, 0)); });
}

bool jvm2spirv::readAnnotations(ClassReader &R, StringRef Name,
                                std::vector<Annotation> &List) {
  if (Name != "RuntimeVisibleAnnotations" &&
      Name != "RuntimeInvisibleAnnotations")
    return false;
  readList(R, List);
  return true;
}

/// The attribute leaves out the parameters that a compiler adds to a
/// constructor: an outer instance or an enum's name and ordinal before the
/// declared ones, and captured variables after them.
static size_t firstDeclaredParameter(const MethodInfo &Method, size_t Added) {
  if (!Added || Method.Name != "<init>")
    return Added;
  size_t Captured = count_if(Method.Owner->Fields, [](const FieldInfo &Field) {
    return Field.is(AccSynthetic) && Field.Name.starts_with("val$");
  });
  return Added - std::min(Added, Captured);
}

bool jvm2spirv::readParameterAnnotations(ClassReader &R, StringRef Name,
                                         MethodInfo &Method) {
  if (Name != "RuntimeVisibleParameterAnnotations" &&
      Name != "RuntimeInvisibleParameterAnnotations")
    return false;
  size_t Listed = R.u8();
  size_t All = splitMethodDescriptor(Method.Descriptor).Parameters.size();
  R.require(Listed <= All,
            "method " + Method.Name + " annotates parameters that it lacks");
  if (!R.ok())
    return true;
  Method.ParameterAnnotations.resize(All);
  size_t First = firstDeclaredParameter(Method, All - Listed);
  for (size_t I = 0; I < Listed; ++I)
    readList(R, Method.ParameterAnnotations[First + I]);
  return true;
}
