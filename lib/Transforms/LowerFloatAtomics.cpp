//===- LowerFloatAtomics.cpp - Float atomics on integers ------------------===//
//
// OpenCL has atomics on integers only. A load, store or exchange works on the
// bits, and any other update becomes a compare-and-swap loop. Here fmin and
// fmax are Java's, which keep NaN. PTX keeps its own atomic add.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace jvm2spirv {

static Type *bitsOf(IRBuilderBase &Builder, const Value *Float) {
  return Builder.getIntNTy(Float->getType()->getScalarSizeInBits());
}

static Value *combine(IRBuilderBase &Builder, AtomicRMWInst &Update,
                      Value *Old) {
  Value *Operand = Update.getValOperand();
  if (Update.getOperation() == AtomicRMWInst::FMin)
    return Builder.CreateMinimum(Old, Operand);
  if (Update.getOperation() == AtomicRMWInst::FMax)
    return Builder.CreateMaximum(Old, Operand);
  return buildAtomicRMWValue(Update.getOperation(), Builder, Old, Operand);
}

static Value *emitSwapLoop(IRBuilderBase &Builder, AtomicRMWInst &Update) {
  Type *Bits = bitsOf(Builder, &Update);
  Value *Pointer = Update.getPointerOperand();
  // Only a guess, which the swap tests.
  Value *Guess = Builder.CreateAlignedLoad(Bits, Pointer, Update.getAlign(),
                                           /*isVolatile=*/true);
  BasicBlock *Before = Update.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Update, "swap");
  BasicBlock *After = Loop->splitBasicBlock(&Update, "swapped");

  Builder.SetInsertPoint(Loop->getTerminator());
  PHINode *Expected = Builder.CreatePHI(Bits, 2);
  Value *Old = Builder.CreateBitCast(Expected, Update.getType());
  Value *New = Builder.CreateBitCast(combine(Builder, Update, Old), Bits);
  Value *Swap = Builder.CreateAtomicCmpXchg(
      Pointer, Expected, New, Update.getAlign(), Update.getOrdering(),
      AtomicOrdering::Monotonic, Update.getSyncScopeID());
  Expected->addIncoming(Guess, Before);
  Expected->addIncoming(Builder.CreateExtractValue(Swap, 0), Loop);
  Value *Swapped = Builder.CreateExtractValue(Swap, 1);
  ReplaceInstWithInst(Loop->getTerminator(),
                      BranchInst::Create(After, Loop, Swapped));
  return Old;
}

/// Gives the value that replaces \p I, which it leaves in place.
static Value *lower(Instruction &I) {
  IRBuilder<> Builder(&I);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    LoadInst *Bits = Builder.CreateAlignedLoad(
        bitsOf(Builder, Load), Load->getPointerOperand(), Load->getAlign());
    Bits->setAtomic(Load->getOrdering(), Load->getSyncScopeID());
    return Builder.CreateBitCast(Bits, I.getType());
  }
  auto &Update = cast<AtomicRMWInst>(I);
  if (Update.getOperation() != AtomicRMWInst::Xchg)
    return emitSwapLoop(Builder, Update);
  Value *Bits = Builder.CreateAtomicRMW(
      AtomicRMWInst::Xchg, Update.getPointerOperand(),
      Builder.CreateBitCast(Update.getValOperand(), bitsOf(Builder, &I)),
      Update.getAlign(), Update.getOrdering(), Update.getSyncScopeID());
  return Builder.CreateBitCast(Bits, I.getType());
}

static bool isNative(const Instruction &I, const DeviceTraits &Device) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Device.Format == BinaryFormat::PTX && Update &&
         Update->getOperation() == AtomicRMWInst::FAdd;
}

PreservedAnalyses lowerFloatAtomics(Function &F, FunctionAnalysisManager &,
                                    PassContext &Context) {
  SmallVector<Instruction *> Atomics;
  for (Instruction &I : instructions(F))
    if (I.isAtomic() && I.getAccessType() &&
        I.getAccessType()->isFloatingPointTy() &&
        !isNative(I, Context.Options.Device))
      Atomics.push_back(&I);

  for (Instruction *I : Atomics) {
    if (auto *Store = dyn_cast<StoreInst>(I)) {
      IRBuilder<> Builder(Store);
      Value *Float = Store->getValueOperand();
      Store->setOperand(0,
                        Builder.CreateBitCast(Float, bitsOf(Builder, Float)));
      continue;
    }
    I->replaceAllUsesWith(lower(*I));
    I->eraseFromParent();
  }
  return Atomics.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

} // namespace jvm2spirv
