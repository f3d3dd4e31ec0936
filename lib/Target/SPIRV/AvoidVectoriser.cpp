//===- AvoidVectoriser.cpp - Kernels that Intel's vectoriser breaks -------===//
//
// Intel's CPU runtime can take the process with it when it vectorises a large
// kernel across work-items. With a loop it can do that too, as for Fibonacci's
// numbers, or give work-items that branch differently each other's values. It
// leaves alone a kernel that says that it works on vectors, and loops get their
// lanes from coarsening instead. PoCL ignores the hint.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace jvm2spirv {

static constexpr unsigned MostInstructions = 1500;

PreservedAnalyses avoidVectoriser(Function &F,
                                  FunctionAnalysisManager &Analyses,
                                  PassContext &Context) {
  if (!Context.Options.Device.IsCPU ||
      (F.getInstructionCount() <= MostInstructions &&
       Analyses.getResult<LoopAnalysis>(F).empty()))
    return PreservedAnalyses::all();
  IRBuilder<> Builder(F.getContext());
  Constant *Vector =
      UndefValue::get(FixedVectorType::get(Builder.getFloatTy(), 4));
  Constant *IsSigned = Builder.getInt32(0);
  F.setMetadata(
      "vec_type_hint",
      MDNode::get(F.getContext(), {ConstantAsMetadata::get(Vector),
                                   ConstantAsMetadata::get(IsSigned)}));
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
