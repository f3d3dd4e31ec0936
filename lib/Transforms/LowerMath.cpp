//===- LowerMath.cpp - Java's math on C's library -------------------------===//
//
// Java's pow, log10 and hypot promise more than C's. And under fast math,
// `(float) Math.exp(x)` of a float needs no double.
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

/// The logarithm of a power of ten is exact, and programs count digits with it.
static Value *emitJavaLog10(IRBuilderBase &Builder, Value *X) {
  Type *Ty = X->getType();
  Value *Logarithm = createMathCall(Builder, "log10", X);
  Value *Nearest = Builder.CreateUnaryIntrinsic(Intrinsic::rint, Logarithm);
  Value *Rest = Nearest;
  Value *Power = ConstantFP::get(Ty, 1);
  for (auto [Exponent, Factor] :
       {std::pair(16, 1e16), {8, 1e8}, {4, 1e4}, {2, 1e2}, {1, 1e1}}) {
    Value *Step = ConstantFP::get(Ty, Exponent);
    Value *Fits = Builder.CreateFCmpOGE(Rest, Step);
    Rest = Builder.CreateSelect(Fits, Builder.CreateFSub(Rest, Step), Rest);
    Power = Builder.CreateSelect(
        Fits, Builder.CreateFMul(Power, ConstantFP::get(Ty, Factor)), Power);
  }
  return Builder.CreateSelect(Builder.CreateFCmpOEQ(X, Power), Nearest,
                              Logarithm);
}

/// A side too short to matter leaves the other as it is. libdevice may round it
/// up, and the largest finite number to infinity.
static Value *emitJavaHypot(IRBuilderBase &Builder, Value *X, Value *Y) {
  Type *Ty = X->getType();
  Value *Result = createMathCall(Builder, "hypot", {X, Y});
  Constant *Ratio = ConstantFP::get(Ty, Ty->isFloatTy() ? 0x1p-13 : 0x1p-27);
  Value *A = Builder.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *B = Builder.CreateUnaryIntrinsic(Intrinsic::fabs, Y);
  for (auto [Long, Short] : {std::pair(A, B), std::pair(B, A)})
    Result = Builder.CreateSelect(
        Builder.CreateFCmpOLT(Short, Builder.CreateFMul(Long, Ratio)), Long,
        Result);
  return Result;
}

/// PoCL's functions of half turns give some zeros the wrong sign.
static Value *emitHalfTurns(IRBuilderBase &Builder, StringRef Name, Value *X) {
  Value *Result = createMathCall(Builder, Name, X);
  Constant *Zero = ConstantFP::getZero(X->getType());
  auto IsWhole = [&](Value *V) {
    return Builder.CreateFCmpOEQ(
        V, Builder.CreateUnaryIntrinsic(Intrinsic::rint, V));
  };
  Value *Sign = Name == "cospi" ? Zero : X;
  if (Name == "tanpi") {
    Value *Half = Builder.CreateFMul(X, ConstantFP::get(X->getType(), 0.5));
    Value *IsOdd =
        Builder.CreateAnd(IsWhole(X), Builder.CreateNot(IsWhole(Half)));
    Sign = Builder.CreateSelect(IsOdd, Builder.CreateFNeg(X), X);
  }
  return Builder.CreateSelect(Builder.CreateFCmpOEQ(Result, Zero),
                              Builder.CreateCopySign(Zero, Sign), Result);
}

/// Gives what replaces \p Call, or null if the library's function is Java's.
static Value *emitJavaFunction(CallInst &Call) {
  IRBuilder<> Builder(&Call);
  Builder.setFastMathFlags(Call.getFastMathFlags());
  StringRef Name = getMathName(&Call);
  if (Name == "pow")
    return emitJavaPow(Builder, Call.getArgOperand(0), Call.getArgOperand(1));
  if (Name == "log10" && !Call.hasApproxFunc())
    return emitJavaLog10(Builder, Call.getArgOperand(0));
  if (Name == "hypot" && !Call.hasApproxFunc())
    return emitJavaHypot(Builder, Call.getArgOperand(0), Call.getArgOperand(1));
  if (is_contained({"sinpi", "cospi", "tanpi", "atanpi"}, Name) &&
      !Call.hasApproxFunc())
    return emitHalfTurns(Builder, Name, Call.getArgOperand(0));
  return nullptr;
}

PreservedAnalyses lowerMath(Function &F, FunctionAnalysisManager &,
                            PassContext &) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (!getMathName(&I).empty())
      Calls.push_back(cast<CallInst>(&I));

  for (CallInst *Call : Calls) {
    Call = narrow(Call);
    if (Value *Exact = emitJavaFunction(*Call)) {
      Call->replaceAllUsesWith(Exact);
      Call->eraseFromParent();
    }
  }
  return Calls.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

} // namespace jvm2spirv
