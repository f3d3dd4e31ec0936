//===- ClassReader.h - A cursor over a class file ---------------*- C++ -*-===//
//
// The first failure sticks: after it every read gives zero or an empty name and
// every loop ends, so the parser tests for failure only where it would
// otherwise use such a value.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_CLASSFILE_CLASSREADER_H
#define JVM2SPIRV_LIB_CLASSFILE_CLASSREADER_H

#include "jvm2spirv/ClassFile/ClassFile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/DataExtractor.h"

namespace jvm2spirv {

/// What a text in the pool is used as, and so must be well formed as.
enum class TextKind : uint8_t {
  Plain,
  MemberName,
  ClassName, ///< An array's too.
  FieldDescriptor,
  MethodDescriptor,
  Signature,
};

class ClassReader {
public:
  ClassReader(ArrayRef<uint8_t> Bytes, ClassFile &Class);
  ~ClassReader();

  uint8_t u8() { return ok() ? Data.getU8(Position) : 0; }
  uint16_t u16() { return ok() ? Data.getU16(Position) : 0; }
  uint32_t u32() { return ok() ? Data.getU32(Position) : 0; }
  uint64_t u64() { return ok() ? Data.getU64(Position) : 0; }
  StringRef bytes(uint64_t Count) {
    return ok() ? Data.getBytes(Position, Count) : StringRef();
  }

  /// Reads a 16-bit count, and calls \p Each that many times.
  void repeat(llvm::function_ref<void()> Each);
  /// Reads a list of attributes. \p Each reads all of one that it knows, and
  /// returns whether it did.
  void attributes(llvm::function_ref<bool(StringRef Name)> Each);

  template <typename T> T entry(unsigned Index) {
    if (const T *Entry = Class.Pool.get<T>(Index))
      return *Entry;
    fail("constant " + Twine(Index) + " is missing or has the wrong type");
    return T();
  }
  StringRef text(unsigned Index, TextKind Kind = TextKind::Plain);
  /// Copies \p Text into the class's storage.
  StringRef keep(StringRef Text) { return Text.copy(Class.Storage); }

  bool ok();
  void fail(const Twine &Reason);
  void require(bool Holds, const Twine &Reason) {
    if (!Holds)
      fail(Reason);
  }
  /// The first failure. Bytes that are left unread are one.
  Error finish();

  ClassFile &Class;

private:
  StringRef modernise(StringRef Text, TextKind);

  llvm::DataExtractor Data; ///< Ends with the attribute that is being read.
  llvm::DataExtractor::Cursor Position{0};
  StringRef Attribute;
  std::string Failure;
  /// A long text may be used thousands of times, and is checked once.
  llvm::DenseMap<std::pair<unsigned, TextKind>, StringRef> Checked;
};

void readConstantPool(ClassReader &);

/// Each reads the attribute \p Name if it is one of its kind, and says so.
bool readAnnotations(ClassReader &, StringRef Name, std::vector<Annotation> &);
bool readParameterAnnotations(ClassReader &, StringRef Name, MethodInfo &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_CLASSFILE_CLASSREADER_H
