//===- PassContext.h - What every pass of ours is given ---------*- C++ -*-===//
//
// A pass of ours is a plain function, named in a PassRegistry.def:
//
//   PreservedAnalyses f(Function &, FunctionAnalysisManager &, PassContext &);
//   PreservedAnalyses g(Module &, ModuleAnalysisManager &, PassContext &);
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_TRANSFORMS_PASSCONTEXT_H
#define JVM2SPIRV_TRANSFORMS_PASSCONTEXT_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Support/Diagnostic.h"
#include "llvm/IR/PassManager.h"

namespace jvm2spirv {

struct PassContext {
  const CompileOptions &Options;
  std::vector<Diagnostic> Remarks;
  /// Why the kernel cannot run. They end the pipeline after their stage.
  std::vector<Diagnostic> Errors;
  /// A bug of ours that a pass has found, which does the same.
  std::string Fault;
};

using FunctionPassBody = llvm::PreservedAnalyses(
    llvm::Function &, llvm::FunctionAnalysisManager &, PassContext &);
/// One that erases a function must preserve no analysis.
using ModulePassBody = llvm::PreservedAnalyses(llvm::Module &,
                                               llvm::ModuleAnalysisManager &,
                                               PassContext &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TRANSFORMS_PASSCONTEXT_H
