//===- GuardArithmetic.cpp - Keeps Intel's optimiser to IEEE results ------===//
//
// Intel's CPU runtime vectorises sums, products and float counters in loops
// although no flag allows it, which rounds them otherwise. It leaves fma alone,
// and that is as fast there. So in a loop, a + b becomes fma(a, 1, b) and a * b
// becomes fma(a, b, -0), with constants that the driver cannot see.
//
// It also loses the sign of a remainder of zero, and takes a negation that
// outlives a barrier to be the same for the whole group.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

class HiddenConstants {
public:
  explicit HiddenConstants(Function &F)
      : Entry(&F.getEntryBlock(),
              F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()) {}

  Value *get(Constant *Plain) {
    Value *&Known = Hidden[Plain];
    if (Known)
      return Known;
    // No group is that large.
    Value *Zero = Entry.CreateLShr(
        createOperation(Entry, Operation::LocalSize, Entry.getInt32(0)), 30);
    Type *Bits = Entry.getIntNTy(Plain->getType()->getScalarSizeInBits());
    return Known = Entry.CreateBitCast(
               Entry.CreateOr(Entry.CreateZExt(Zero, Bits),
                              Entry.CreateBitCast(Plain, Bits)),
               Plain->getType());
  }

private:
  IRBuilder<> Entry;
  SmallDenseMap<Constant *, Value *> Hidden;
};

} // namespace

static Value *asMultiplyAdd(IRBuilderBase &Builder, Instruction &I,
                            HiddenConstants &Constants) {
  Type *Ty = I.getType();
  Value *A = I.getOperand(0), *B = I.getOperand(1);
  auto Fused = [&](Value *X, Value *Y, Value *Z) {
    return Builder.CreateIntrinsic(Intrinsic::fma, Ty, {X, Y, Z});
  };
  switch (I.getOpcode()) {
  case Instruction::FAdd:
    return Fused(B, Constants.get(ConstantFP::get(Ty, 1)), A);
  case Instruction::FSub:
    return Fused(B, Constants.get(ConstantFP::get(Ty, -1)), A);
  case Instruction::FMul:
    return Fused(A, B, Constants.get(ConstantFP::getNegativeZero(Ty)));
  default:
    return nullptr;
  }
}

static Value *flipSign(IRBuilderBase &Builder, Value *X,
                       HiddenConstants &Constants) {
  Type *Ty = X->getType();
  Value *Sign = Constants.get(ConstantFP::getNegativeZero(Ty->getScalarType()));
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    Sign = Builder.CreateVectorSplat(Vector->getElementCount(), Sign);
  Type *Bits = Ty->getWithNewType(Builder.getIntNTy(Ty->getScalarSizeInBits()));
  return Builder.CreateBitCast(
      Builder.CreateXor(Builder.CreateBitCast(X, Bits),
                        Builder.CreateBitCast(Sign, Bits)),
      Ty);
}

PreservedAnalyses guardArithmetic(Function &F,
                                  FunctionAnalysisManager &Analyses,
                                  PassContext &Context) {
  const DeviceTraits &Device = Context.Options.Device;
  if (!Device.IsCPU || Device.KeepsArithmetic)
    return PreservedAnalyses::all();
  const LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  HiddenConstants Constants(F);
  bool HasBarrier = !findOperations(F, Operation::Barrier).empty();
  return rewriteEach<Instruction>(
      F, [&](IRBuilderBase &Builder, Instruction &I) -> Value * {
        if (HasBarrier && I.getOpcode() == Instruction::FNeg)
          return flipSign(Builder, I.getOperand(0), Constants);
        if (!isa<BinaryOperator>(I) || !isa<FPMathOperator>(I) ||
            I.hasAllowReassoc())
          return nullptr;
        if (I.getOpcode() == Instruction::FRem)
          return Builder.CreateCopySign(Builder.Insert(I.clone()),
                                        I.getOperand(0));
        // It vectorises no loop that already has vectors.
        if (I.getType()->isVectorTy() || !Loops.getLoopFor(I.getParent()))
          return nullptr;
        return asMultiplyAdd(Builder, I, Constants);
      });
}

} // namespace jvm2spirv
