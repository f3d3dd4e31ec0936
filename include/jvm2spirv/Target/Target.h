//===- Target.h - From optimised IR to a device's binary --------*- C++ -*-===//

#ifndef JVM2SPIRV_TARGET_TARGET_H
#define JVM2SPIRV_TARGET_TARGET_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace jvm2spirv {

/// Turns the result of \c optimise into validated SPIR-V, disassembled if
/// \p AsText is set, or into PTX. It consumes the module, attributes included,
/// so read the interface first.
Expected<std::string> emit(llvm::Module &, const CompileOptions &, bool AsText);

struct NamedPass;
/// The passes of lib/Target.
ArrayRef<NamedPass> getTargetPasses();

} // namespace jvm2spirv

#endif // JVM2SPIRV_TARGET_TARGET_H
