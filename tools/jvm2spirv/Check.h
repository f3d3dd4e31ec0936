//===- Check.h - jvm2spirv check --------------------------------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_CHECK_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_CHECK_H

#include "Invocation.h"

namespace jvm2spirv {

/// Compiles every kernel in the folders, jars and class files \p Paths, and
/// reports on each. Returns whether all of them compile.
Expected<bool> checkKernels(const Invocation &, ArrayRef<std::string> Paths,
                            llvm::raw_ostream &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_CHECK_H
