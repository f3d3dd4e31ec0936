//===- LegaliseWidths.cpp - Integers of SPIR-V's widths -------------------===//
//
// The optimiser makes integers such as i2, on which the translator exits. Each
// instruction on them is redone on a wider type, between extensions and a
// truncation. Then each truncation and extension that meet become a mask.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"

using namespace llvm;

namespace jvm2spirv {

/// Integers of over 64 bits are not widened, and the checker refuses them.
static bool isOdd(const Value *V) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  return V->getType()->isIntOrIntVectorTy() && Width < 64 &&
         !is_contained({1U, 8U, 16U, 32U}, Width);
}

static Type *widen(Type *Ty) {
  return Ty->getWithNewBitWidth(Ty->getScalarSizeInBits() < 32 ? 32 : 64);
}

static bool takesSigned(const Use &U) {
  const auto *I = cast<Instruction>(U.getUser());
  if (const auto *Compare = dyn_cast<ICmpInst>(I))
    return Compare->isSigned();
  if (I->getOpcode() == Instruction::AShr)
    return U.getOperandNo() == 0;
  return isa<SExtInst, SIToFPInst, GetElementPtrInst>(I) ||
         I->getOpcode() == Instruction::SDiv ||
         I->getOpcode() == Instruction::SRem;
}

static void widenOperand(Use &U) {
  auto *I = cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(I);
  IRBuilder<> Builder(Phi ? Phi->getIncomingBlock(U)->getTerminator() : I);
  Value *Wide = Builder.CreateIntCast(U, widen(U->getType()), takesSigned(U));
  if (Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), Wide);
  else
    U.set(Wide);
}

static void widenResult(Instruction &I) {
  Type *Odd = I.getType();
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  I.mutateType(widen(Odd));
  I.dropPoisonGeneratingFlags();
  BasicBlock::iterator Next = isa<PHINode>(I)
                                  ? I.getParent()->getFirstInsertionPt()
                                  : std::next(I.getIterator());
  auto *Narrow = new TruncInst(&I, Odd, "", Next);
  for (Use *U : Uses)
    U->set(Narrow);
}

/// Leaves casts to an odd width only from a long, and from one only to a long.
static Value *routeThroughLong(IRBuilderBase &Builder, CastInst &Cast) {
  Value *Source = Cast.getOperand(0);
  if (!isa<TruncInst, ZExtInst, SExtInst>(Cast) ||
      (!isOdd(&Cast) && !isOdd(Source)))
    return nullptr;
  Type *Long = Cast.getType()->getWithNewBitWidth(64);
  return Builder.CreateTrunc(
      Builder.CreateIntCast(Source, Long, isa<SExtInst>(Cast)), Cast.getType());
}

static Value *foldExtension(IRBuilderBase &Builder, CastInst &Cast) {
  auto *Narrow = dyn_cast<TruncInst>(Cast.getOperand(0));
  if (!Narrow || !isOdd(Narrow))
    return nullptr;
  Type *Ty = Cast.getType();
  unsigned Width = Narrow->getType()->getScalarSizeInBits();
  unsigned Spare = Ty->getScalarSizeInBits() - Width;
  Value *Wide = Builder.CreateZExtOrTrunc(Narrow->getOperand(0), Ty);
  if (isa<SExtInst>(Cast))
    return Builder.CreateAShr(Builder.CreateShl(Wide, Spare), Spare);
  return Builder.CreateAnd(Wide, maskTrailingOnes<uint64_t>(Width));
}

PreservedAnalyses legaliseWidths(Function &F, FunctionAnalysisManager &,
                                 PassContext &) {
  auto HasOddValue = [](const Instruction &I) {
    return isOdd(&I) || any_of(I.operands(), isOdd);
  };
  if (none_of(instructions(F), HasOddValue))
    return PreservedAnalyses::all();

  rewriteEach<CastInst>(F, routeThroughLong);
  for (Instruction *I :
       SmallVector<Instruction *>(make_pointer_range(instructions(F)))) {
    if (isa<TruncInst, ZExtInst, SExtInst, BitCastInst, LoadInst, StoreInst,
            CallInst>(I))
      continue;
    for (Use &U : I->operands())
      if (isOdd(U))
        widenOperand(U);
    if (isOdd(I))
      widenResult(*I);
  }
  rewriteEach<CastInst>(F, foldExtension);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<TruncInst>(I) && I.use_empty())
      I.eraseFromParent();
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
