//===- LowerMath.cpp - Java's math on C's library -------------------------===//
//
// Java's pow differs from C's. And under fast math, `(float) Math.exp(x)` of a
// float needs no double.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

/// The float that \p V holds exactly, or null.
static Value *asFloat(Value *V, Type *Float) {
  Value *Narrow = nullptr;
  if (match(V, m_FPExt(m_Value(Narrow))))
    return Narrow;
  const APFloat *Constant = nullptr;
  if (!match(V, m_APFloat(Constant)))
    return nullptr;
  APFloat Rounded = *Constant;
  bool Inexact = false;
  Rounded.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                  &Inexact);
  return Inexact ? nullptr : ConstantFP::get(Float, Rounded);
}

/// Gives the call on floats that replaces \p Call, or else \p Call.
static CallInst *narrow(CallInst *Call) {
  if (!Call->hasApproxFunc() || !Call->hasOneUse() ||
      !isa<FPTruncInst>(Call->user_back()))
    return Call;
  Instruction *Result = Call->user_back();
  SmallVector<Value *> Operands;
  for (Value *Operand : Call->args())
    Operands.push_back(asFloat(Operand, Result->getType()));
  if (is_contained(Operands, nullptr))
    return Call;
  IRBuilder<> Builder(Call);
  Builder.setFastMathFlags(Call->getFastMathFlags());
  CallInst *Narrow = createMathCall(Builder, getMathName(Call), Operands);
  Result->replaceAllUsesWith(Narrow);
  Result->eraseFromParent();
  Call->eraseFromParent();
  return Narrow;
}

static Value *emitJavaPow(IRBuilderBase &Builder, Value *X, Value *Y) {
  if (match(Y, m_SpecificFP(2.0)))
    return Builder.CreateFMul(X, X);
  Type *Ty = X->getType();
  auto Apply = [&](Intrinsic::ID Id, Value *V) {
    return Builder.CreateUnaryIntrinsic(Id, V);
  };
  auto IsWhole = [&](Value *V) {
    return Builder.CreateFCmpOEQ(V, Apply(Intrinsic::rint, V));
  };
  Value *Power = createMathCall(Builder, "pow", {X, Y});

  // A whole number to a whole power is exact, and programs cast it to an int.
  Value *MustBeWhole =
      Builder.CreateAnd({IsWhole(X), IsWhole(Y),
                         Builder.CreateFCmpOGE(Y, ConstantFP::getZero(Ty))});
  Power =
      Builder.CreateSelect(MustBeWhole, Apply(Intrinsic::rint, Power), Power);

  // C gives 1 for 1 to the power NaN, and for 1 or -1 to an infinite power.
  Value *IsUndefined = Builder.CreateAnd(
      Builder.CreateFCmpOEQ(Apply(Intrinsic::fabs, X), ConstantFP::get(Ty, 1)),
      Builder.CreateFCmpUEQ(Apply(Intrinsic::fabs, Y),
                            ConstantFP::getInfinity(Ty)));
  return Builder.CreateSelect(IsUndefined, ConstantFP::getNaN(Ty), Power);
}

PreservedAnalyses lowerMath(Function &F, FunctionAnalysisManager &,
                            PassContext &) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (!getMathName(&I).empty())
      Calls.push_back(cast<CallInst>(&I));

  for (CallInst *Call : Calls) {
    Call = narrow(Call);
    if (getMathName(Call) != "pow")
      continue;
    IRBuilder<> Builder(Call);
    Builder.setFastMathFlags(Call->getFastMathFlags());
    Call->replaceAllUsesWith(
        emitJavaPow(Builder, Call->getArgOperand(0), Call->getArgOperand(1)));
    Call->eraseFromParent();
  }
  return Calls.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

} // namespace jvm2spirv
