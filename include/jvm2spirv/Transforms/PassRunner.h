//===- PassRunner.h - Runs passes by name -----------------------*- C++ -*-===//

#ifndef JVM2SPIRV_TRANSFORMS_PASSRUNNER_H
#define JVM2SPIRV_TRANSFORMS_PASSRUNNER_H

#include "jvm2spirv/Transforms/PassContext.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace jvm2spirv {

/// A row of a PassRegistry.def. It has one of the two bodies.
struct NamedPass {
  StringRef Name;
  FunctionPassBody *OnFunction;
  ModulePassBody *OnModule;
};

/// The passes of lib/Transforms.
ArrayRef<NamedPass> getTransformPasses();

/// Runs a pipeline in the syntax of `opt -passes`. It may name LLVM's passes,
/// ours and those in \p More. The cost model is that of \p Machine, if given.
Error runPasses(llvm::Module &, StringRef Pipeline, PassContext &,
                ArrayRef<NamedPass> More = {},
                llvm::TargetMachine *Machine = nullptr);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TRANSFORMS_PASSRUNNER_H
