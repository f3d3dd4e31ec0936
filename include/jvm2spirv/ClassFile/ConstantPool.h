//===- ConstantPool.h - A class's constants, resolved -----------*- C++ -*-===//
//
// The parser checks every reference within the pool, and every descriptor, so
// an entry holds names and not indices. Only an index that comes from bytecode
// or an attribute can still be wrong.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_CLASSFILE_CONSTANTPOOL_H
#define JVM2SPIRV_CLASSFILE_CONSTANTPOOL_H

#include "jvm2spirv/Support/LLVM.h"
#include <variant>
#include <vector>

namespace jvm2spirv {

struct Utf8Entry {
  StringRef Text;
};
struct ClassEntry {
  StringRef Name;
};
struct StringEntry {
  StringRef Text;
};
struct MethodTypeEntry {
  StringRef Descriptor;
};
struct NameAndTypeEntry {
  StringRef Name, Descriptor;
};
struct FieldEntry {
  StringRef Class, Name, Descriptor;
};
/// A method of a class or of an interface.
struct MethodEntry {
  StringRef Class, Name, Descriptor;

  /// For messages: "a.B.sum(int, float[])".
  std::string describe() const;
};

enum class HandleKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};
struct MethodHandleEntry {
  HandleKind Kind;
  StringRef Class, Name, Descriptor;
};
/// Bootstrap is a valid index into the class's bootstrap methods.
struct InvokeDynamicEntry {
  uint16_t Bootstrap;
  StringRef Name, Descriptor;
};
struct DynamicEntry {
  uint16_t Bootstrap;
  StringRef Name, Descriptor;
};

using PoolEntry =
    std::variant<std::monostate, Utf8Entry, int32_t, int64_t, float, double,
                 ClassEntry, StringEntry, MethodTypeEntry, NameAndTypeEntry,
                 FieldEntry, MethodEntry, MethodHandleEntry, InvokeDynamicEntry,
                 DynamicEntry>;

struct ConstantPool {
  std::vector<PoolEntry> Entries;

  /// The entry at \p Index, or null if there is none of that type.
  template <typename T> const T *get(size_t Index) const {
    return Index < Entries.size() ? std::get_if<T>(&Entries[Index]) : nullptr;
  }
  /// The stack slots that loading the entry fills, or 0 if it is no value.
  unsigned slotsOfLoadable(size_t Index) const;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_CONSTANTPOOL_H
