//===- Pipeline.h - From the frontend's IR to a target's input --*- C++ -*-===//

#ifndef JVM2SPIRV_TRANSFORMS_PIPELINE_H
#define JVM2SPIRV_TRANSFORMS_PIPELINE_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Support/Diagnostic.h"

namespace llvm {
class Module;
} // namespace llvm

namespace jvm2spirv {

/// Optimises the IR of docs/ir.md, and lowers its checks, prints and ranges.
/// The result is target-neutral, and its attributes are the final interface:
/// all kernels have the same parameters, those that come with the launch
/// included and dead ones dropped, and Reads, Writes and CanFail are set.
Error optimise(llvm::Module &, const CompileOptions &,
               std::vector<Diagnostic> &Remarks);

/// Whether a kernel is too long for passes whose time grows faster than it.
bool isHuge(const llvm::Module &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TRANSFORMS_PIPELINE_H
