//===- FormMultiplyAdds.cpp - Contraction, where it is allowed ------------===//
//
// SPIR-V turns contraction off for a whole kernel, and has no flag to allow it
// for one instruction. So a product and a sum that may fuse become fmuladd,
// which the translator writes as OpenCL's mad. PoCL never fuses that, so a CPU
// with AVX's vectors gets fma.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"

using namespace llvm;

namespace jvm2spirv {

static Value *fuse(IRBuilderBase &Builder, BinaryOperator &Sum,
                   Intrinsic::ID Fused) {
  bool IsDifference = Sum.getOpcode() == Instruction::FSub;
  if ((!IsDifference && Sum.getOpcode() != Instruction::FAdd) ||
      !Sum.hasAllowContract())
    return nullptr;
  for (unsigned Side : {0U, 1U}) {
    auto *Product = dyn_cast<BinaryOperator>(Sum.getOperand(Side));
    if (!Product || Product->getOpcode() != Instruction::FMul ||
        !Product->hasAllowContract() || !Product->hasOneUse())
      continue;
    Value *Factor = Product->getOperand(0);
    Value *Addend = Sum.getOperand(1 - Side);
    if (IsDifference) {
      Value *&Subtracted = Side == 0 ? Addend : Factor;
      Subtracted = Builder.CreateFNeg(Subtracted);
    }
    return Builder.CreateIntrinsic(Fused, Sum.getType(),
                                   {Factor, Product->getOperand(1), Addend});
  }
  return nullptr;
}

PreservedAnalyses formMultiplyAdds(Function &F, FunctionAnalysisManager &,
                                   PassContext &Context) {
  const DeviceTraits &Device = Context.Options.Device;
  Intrinsic::ID Fused = Device.IsCPU && Device.FloatLanes >= 8
                            ? Intrinsic::fma
                            : Intrinsic::fmuladd;
  return rewriteEach<BinaryOperator>(
      F, [&](IRBuilderBase &Builder, BinaryOperator &Sum) {
        return fuse(Builder, Sum, Fused);
      });
}

} // namespace jvm2spirv
