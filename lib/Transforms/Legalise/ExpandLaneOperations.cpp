//===- ExpandLaneOperations.cpp - Across a vector's lanes -----------------===//
//
// SPIR-V 1.2 has no reduction of a vector, no bits behind a vector of booleans,
// and no choice between vectors by one condition.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace jvm2spirv {

static unsigned laneCount(const Value *V) {
  return cast<FixedVectorType>(V->getType())->getNumElements();
}

static Value *expandReduction(IRBuilderBase &Builder, IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (Id != Intrinsic::vector_reduce_or && Id != Intrinsic::vector_reduce_and)
    return nullptr;
  Value *Vector = Call.getArgOperand(0);
  Value *Result = Builder.CreateExtractElement(Vector, uint64_t(0));
  for (unsigned I = 1; I < laneCount(Vector); ++I)
    Result = Builder.CreateBinOp(
        Id == Intrinsic::vector_reduce_or ? Instruction::Or : Instruction::And,
        Result, Builder.CreateExtractElement(Vector, I));
  return Result;
}

static Value *packMask(IRBuilderBase &Builder, Value *Mask, Type *To) {
  Value *Bits = Builder.getInt32(0);
  for (unsigned I = 0; I < laneCount(Mask); ++I)
    Bits = Builder.CreateOr(
        Builder.CreateSelect(Builder.CreateExtractElement(Mask, I),
                             Builder.getInt32(1U << I), Builder.getInt32(0)),
        Bits);
  return Builder.CreateZExtOrTrunc(Bits, To);
}

static Value *unpackMask(IRBuilderBase &Builder, Value *Bits, unsigned Count) {
  SmallVector<Constant *> Tests;
  for (unsigned I = 0; I < Count; ++I)
    Tests.push_back(Builder.getInt32(1U << I));
  Value *Lanes = Builder.CreateVectorSplat(
      Count, Builder.CreateZExtOrTrunc(Bits, Builder.getInt32Ty()));
  return Builder.CreateIsNotNull(
      Builder.CreateAnd(Lanes, ConstantVector::get(Tests)));
}

static bool isMask(const Value *V) {
  return V->getType()->isVectorTy() && V->getType()->isIntOrIntVectorTy(1);
}

static Value *expand(IRBuilderBase &Builder, Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandReduction(Builder, *Call);
  if (isa<BitCastInst>(I) && isMask(I.getOperand(0)))
    return packMask(Builder, I.getOperand(0), I.getType());
  if (isa<BitCastInst>(I) && isMask(&I))
    return unpackMask(Builder, I.getOperand(0), laneCount(&I));
  if (isa<SelectInst>(I) && I.getType()->isVectorTy() &&
      !isMask(I.getOperand(0)))
    return Builder.CreateSelect(
        Builder.CreateVectorSplat(laneCount(&I), I.getOperand(0)),
        I.getOperand(1), I.getOperand(2));
  return nullptr;
}

PreservedAnalyses expandLaneOperations(Function &F, FunctionAnalysisManager &,
                                       PassContext &) {
  return rewriteEach<Instruction>(F, expand);
}

} // namespace jvm2spirv
