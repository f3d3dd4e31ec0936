//===- LegacyNames.h - Aparapi's old package --------------------*- C++ -*-===//
//
// Classes written against com.amd.aparapi are read as if they named
// com.aparapi, so that nothing after the parser knows two names for one class.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_CLASSFILE_LEGACYNAMES_H
#define JVM2SPIRV_LIB_CLASSFILE_LEGACYNAMES_H

#include "jvm2spirv/Support/LLVM.h"
#include <optional>
#include <string>

namespace jvm2spirv {

/// Today's name of the class.
std::string modernClassName(StringRef Name);
/// The same for each class in a descriptor or a generic signature.
std::string modernDescriptor(StringRef Descriptor);
/// The old name that \p Name may stand for.
std::optional<std::string> legacyClassName(StringRef Name);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_CLASSFILE_LEGACYNAMES_H
