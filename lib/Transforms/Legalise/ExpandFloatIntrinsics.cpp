//===- ExpandFloatIntrinsics.cpp - NaN-exact min, max and casts -----------===//
//
// The translator turns minimum and maximum into fmin and fmax, which drop NaN,
// and leaves a saturating cast of NaN to the driver.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

static Value *toBits(IRBuilderBase &Builder, Value *X) {
  Type *Ty = X->getType();
  return Builder.CreateBitCast(
      X, Ty->getWithNewType(Builder.getIntNTy(Ty->getScalarSizeInBits())));
}

static Value *expandMinMax(IRBuilderBase &Builder, Value *A, Value *B,
                           bool IsMin) {
  Value *TakeA =
      Builder.CreateFCmp(IsMin ? CmpInst::FCMP_ULT : CmpInst::FCMP_UGT, A, B);
  if (!match(B, m_NonNaN()))
    TakeA = Builder.CreateAnd(TakeA, Builder.CreateFCmpORD(B, B));
  Value *Result = Builder.CreateSelect(TakeA, A, B);
  if (Builder.getFastMathFlags().noSignedZeros() || match(B, m_NonZeroFP()) ||
      (!IsMin && match(B, m_PosZeroFP())))
    return Result;
  // Equal values differ only in the sign of zero.
  Value *Merged =
      Builder.CreateBinOp(IsMin ? Instruction::Or : Instruction::And,
                          toBits(Builder, A), toBits(Builder, B));
  return Builder.CreateSelect(Builder.CreateFCmpOEQ(A, B),
                              Builder.CreateBitCast(Merged, A->getType()),
                              Result);
}

static Value *expandSaturatingCast(IRBuilderBase &Builder, Value *X, Type *To) {
  unsigned Bits = To->getScalarSizeInBits();
  double Limit = std::ldexp(1.0, static_cast<int>(Bits) - 1);
  Type *From = X->getType();
  // The cast sees only values in range, and 0 in place of NaN. It sees no
  // fraction either: Intel's CPU runtime turns a cast there and back into a
  // rounding, which would make -0.0 of -0.5.
  Value *Size = Builder.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *InRange = Builder.CreateFCmpOLT(Size, ConstantFP::get(From, Limit));
  InRange = Builder.CreateAnd(
      InRange, Builder.CreateFCmpOGE(Size, ConstantFP::get(From, 1.0)));
  Value *Result = Builder.CreateFPToSI(
      Builder.CreateSelect(InRange, X, ConstantFP::getZero(From)), To);
  Result = Builder.CreateSelect(
      Builder.CreateFCmpOGE(X, ConstantFP::get(From, Limit)),
      ConstantInt::get(To, APInt::getSignedMaxValue(Bits)), Result);
  return Builder.CreateSelect(
      Builder.CreateFCmpOLE(X, ConstantFP::get(From, -Limit)),
      ConstantInt::get(To, APInt::getSignedMinValue(Bits)), Result);
}

/// Each class of floats is one run of bit patterns for each sign.
static Value *expandClassTest(IRBuilderBase &Builder, Value *X, unsigned Mask) {
  const fltSemantics &Format = X->getType()->getScalarType()->getFltSemantics();
  APInt Normal = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Quiet = APFloat::getQNaN(Format).bitcastToAPInt();
  APInt Sign = APInt::getSignMask(Normal.getBitWidth());
  APInt Zero = APInt::getZero(Normal.getBitWidth());
  const std::tuple<unsigned, APInt, APInt> Runs[] = {
      {fcZero, Zero, Zero + 1},      {fcSubnormal, Zero + 1, Normal},
      {fcNormal, Normal, Infinity},  {fcInf, Infinity, Infinity + 1},
      {fcSNan, Infinity + 1, Quiet}, {fcQNan, Quiet, Sign}};

  Value *Bits = toBits(Builder, X);
  Type *Ty = Bits->getType();
  Value *Result = ConstantInt::getFalse(CmpInst::makeCmpResultType(Ty));
  for (const auto &[Class, Begin, End] : Runs)
    for (const auto &[Side, Offset] :
         {std::pair(fcPositive, Zero), std::pair(fcNegative, Sign)}) {
      if (!(Mask & Class & (Side | fcNan)))
        continue;
      Value *Place =
          Builder.CreateSub(Bits, ConstantInt::get(Ty, Begin + Offset));
      Result = Builder.CreateOr(
          Builder.CreateICmpULT(Place, ConstantInt::get(Ty, End - Begin)),
          Result);
    }
  return Result;
}

static Value *expand(IRBuilderBase &Builder, IntrinsicInst &Call,
                     const DeviceTraits &Device) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    if (Device.Format == BinaryFormat::PTX && Device.ComputeCapability >= 80 &&
        Call.getType()->isFloatTy())
      return nullptr; // min.NaN and max.NaN are Java's.
    return expandMinMax(Builder, Call.getArgOperand(0), Call.getArgOperand(1),
                        Call.getIntrinsicID() == Intrinsic::minimum);
  case Intrinsic::fptosi_sat:
    return expandSaturatingCast(Builder, Call.getArgOperand(0), Call.getType());
  case Intrinsic::is_fpclass:
    return expandClassTest(
        Builder, Call.getArgOperand(0),
        cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue());
  default:
    return nullptr;
  }
}

PreservedAnalyses expandFloatIntrinsics(Function &F, FunctionAnalysisManager &,
                                        PassContext &Context) {
  return rewriteEach<IntrinsicInst>(
      F, [&](IRBuilderBase &Builder, IntrinsicInst &Call) {
        return expand(Builder, Call, Context.Options.Device);
      });
}

} // namespace jvm2spirv
