//===- ClassFile.h - A parsed and checked class file ------------*- C++ -*-===//
//
// Names are the JVM's internal ones ("a/b/C", "[I"), converted to UTF-8. Half a
// surrogate pair becomes U+FFFD. Every StringRef and ArrayRef lives as long as
// the ClassFile that it came from.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_CLASSFILE_CLASSFILE_H
#define JVM2SPIRV_CLASSFILE_CLASSFILE_H

#include "jvm2spirv/ClassFile/ConstantPool.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <optional>

namespace jvm2spirv {

class ClassFile;

// NOLINTNEXTLINE(performance-enum-size): the width is the class file's.
enum AccessFlag : uint16_t {
  AccPublic = 0x1,
  AccPrivate = 0x2,
  AccProtected = 0x4,
  AccStatic = 0x8,
  AccFinal = 0x10,
  AccSynchronized = 0x20,
  AccVolatile = 0x40,
  AccNative = 0x100,
  AccInterface = 0x200,
  AccAbstract = 0x400,
  AccSynthetic = 0x1000,
  AccEnum = 0x4000,
};

/// A visible or invisible annotation, with its integer and string elements.
struct Annotation {
  StringRef Class; ///< "com/aparapi/Kernel$Local"
  SmallVector<std::pair<StringRef, int64_t>, 1> Integers;
  SmallVector<std::pair<StringRef, StringRef>, 1> Strings;
};

struct Declaration {
  StringRef Name;
  uint16_t Access = 0;
  std::vector<Annotation> Annotations;

  bool is(AccessFlag Flag) const { return Access & Flag; }
};

struct Member : Declaration {
  const ClassFile *Owner = nullptr;
  StringRef Descriptor; ///< Well formed.
  StringRef Signature;  ///< The generic one, or empty.
};

/// Its annotations include those of the record component of the same name.
struct FieldInfo : Member {
  uint16_t ConstantValue = 0; ///< An index into the pool, or 0.
};

struct ExceptionHandler {
  uint32_t Start, End, Handler;
  StringRef Class; ///< Empty for one that catches everything.
};

struct LocalVariable {
  uint32_t Start, End;
  uint16_t Slot;
  StringRef Name;
};

struct MethodCode {
  uint16_t MaxStack = 0, MaxLocals = 0;
  ArrayRef<uint8_t> Bytes;
  std::vector<ExceptionHandler> Handlers;
  std::vector<std::pair<uint32_t, unsigned>> Lines; ///< Sorted by offset.
  std::vector<LocalVariable> Variables;

  /// The source line of the instruction at \p Offset, or 0.
  unsigned lineAt(uint32_t Offset) const;
};

struct MethodInfo : Member {
  std::optional<MethodCode> Code;
  /// Empty, or one list for each parameter of the descriptor.
  std::vector<std::vector<Annotation>> ParameterAnnotations;

  /// For messages: "a.B.sum(int, float[])".
  std::string describe() const;
};

struct BootstrapMethod {
  uint16_t Handle; ///< Indices into the pool.
  std::vector<uint16_t> Arguments;
};

class ClassFile : public Declaration {
public:
  /// Copies what it keeps of \p Bytes. Aparapi's classes under its old
  /// package, com/amd/aparapi, are read as if they were under com/aparapi.
  static Expected<std::unique_ptr<ClassFile>> parse(ArrayRef<uint8_t> Bytes);

  const FieldInfo *findField(StringRef Name, StringRef Descriptor) const;
  const MethodInfo *findMethod(StringRef Name, StringRef Descriptor) const;

  unsigned MajorVersion = 0;
  StringRef Super; ///< Empty for java/lang/Object.
  StringRef SourceFile;
  std::vector<StringRef> Interfaces;
  std::vector<FieldInfo> Fields;
  std::vector<MethodInfo> Methods;
  std::vector<BootstrapMethod> BootstrapMethods;
  ConstantPool Pool;
  llvm::BumpPtrAllocator Storage;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_CLASSFILE_H
