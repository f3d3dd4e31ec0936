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

/// Tests for no lane, or for all, eight lanes at a time. A driver makes far
/// better code of that than of each lane's bit.
static Value *expandMaskTest(IRBuilderBase &Builder, ICmpInst &Test) {
  auto *Packed = dyn_cast<BitCastInst>(Test.getOperand(0));
  auto *Wanted = dyn_cast<ConstantInt>(Test.getOperand(1));
  if (!Test.isEquality() || !Packed || !isMask(Packed->getOperand(0)) ||
      !Wanted || (!Wanted->isZero() && !Wanted->isMinusOne()))
    return nullptr;
  Value *Mask = Packed->getOperand(0);
  unsigned Count = laneCount(Mask);
  if (Count != 8 && Count != 16)
    return nullptr;
  Value *Bytes = Builder.CreateSExt(
      Mask, FixedVectorType::get(Builder.getInt8Ty(), Count));
  Type *Long = Builder.getInt64Ty();
  Value *Word = Builder.CreateBitCast(
      Bytes, Count == 8 ? Long : FixedVectorType::get(Long, 2));
  if (Count == 16) {
    Value *Low = Builder.CreateExtractElement(Word, uint64_t(0));
    Word = Builder.CreateBinOp(Wanted->isZero() ? Instruction::Or
                                                : Instruction::And,
                               Low, Builder.CreateExtractElement(Word, 1));
  }
  return Builder.CreateICmp(Test.getPredicate(), Word,
                            Builder.CreateSExt(Wanted, Long));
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
  PreservedAnalyses Kept = rewriteEach<ICmpInst>(F, expandMaskTest);
  Kept.intersect(rewriteEach<Instruction>(F, expand));
  return Kept;
}

} // namespace jvm2spirv
