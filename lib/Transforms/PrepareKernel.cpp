//===- PrepareKernel.cpp - Java's rules, as attributes --------------------===//
//
// Java lets a loop run for ever and a check end the kernel, so the optimiser
// may assume neither progress nor a normal return.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace jvm2spirv {

PreservedAnalyses prepareKernel(Function &F, FunctionAnalysisManager &,
                                PassContext &) {
  for (Attribute::AttrKind Kind :
       {Attribute::MustProgress, Attribute::WillReturn, Attribute::NoUnwind})
    F.removeFnAttr(Kind);
  // Or the optimiser would take the barriers inside for ordinary calls.
  if (any_of(instructions(F), [](const Instruction &I) {
        const auto *Call = dyn_cast<CallInst>(&I);
        return Call && Call->isConvergent();
      }))
    F.setConvergent();
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
