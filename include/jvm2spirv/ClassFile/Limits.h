//===- Limits.h - The largest input that is read ----------------*- C++ -*-===//

#ifndef JVM2SPIRV_CLASSFILE_LIMITS_H
#define JVM2SPIRV_CLASSFILE_LIMITS_H

#include "jvm2spirv/Support/LLVM.h"
#include <cstdint>

namespace jvm2spirv {

/// Of a class file, wherever it is, and so of an unpacked jar entry.
inline constexpr uint64_t MaxClassBytes = uint64_t(16) << 20;
Error checkClassSize(uint64_t Bytes);

/// Of all the jars inside one fat jar, unpacked.
inline constexpr uint64_t MaxNestedJarBytes = uint64_t(1) << 30;
/// The longest chain of superclasses and superinterfaces.
inline constexpr unsigned MaxHierarchyDepth = 256;
/// How deeply annotations and arrays nest in an annotation's element.
inline constexpr unsigned MaxAnnotationDepth = 64;

inline constexpr unsigned OldestClassVersion = 45, NewestClassVersion = 69;
/// The Java release that introduced a class-file version.
constexpr unsigned releaseOfClassVersion(unsigned Major) { return Major - 44; }

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_LIMITS_H
