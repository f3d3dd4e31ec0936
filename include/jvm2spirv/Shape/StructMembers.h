//===- StructMembers.h - Where a StructArray keeps each field ---*- C++ -*-===//

#ifndef JVM2SPIRV_SHAPE_STRUCTMEMBERS_H
#define JVM2SPIRV_SHAPE_STRUCTMEMBERS_H

#include "jvm2spirv/Interface/KernelInterface.h"

namespace jvm2spirv {

class ClassPath;
struct FieldInfo;

inline constexpr llvm::StringLiteral MemoryClass = "org/jvm2spirv/core/Memory";
inline constexpr llvm::StringLiteral StructStorageClass =
    "org/jvm2spirv/core/StructStorage";

/// A field that takes bytes.
struct StructField {
  const FieldInfo *Field;
  StructMember Place;              ///< Of a scalar or a fixed-length array.
  std::vector<StructField> Nested; ///< Of a nested struct; never empty then.
};

/// Lays out a class by the rules in docs/interface.md.
Expected<std::vector<StructField>> layOutStruct(ClassPath &, StringRef Class);

/// The scalars and arrays, in order.
std::vector<StructMember> getMembers(ArrayRef<StructField>);

} // namespace jvm2spirv

#endif // JVM2SPIRV_SHAPE_STRUCTMEMBERS_H
