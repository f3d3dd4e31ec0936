//===- ExpandIntegerIntrinsics.cpp - Plain integer arithmetic -------------===//
//
// The translator refuses some of these, gets umul.with.overflow wrong, and
// makes helper functions of others. A driver finds the idioms again.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace jvm2spirv {

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static Value *extendTo(IRBuilderBase &Builder, Value *V, unsigned Width,
                       bool IsSigned = false) {
  return Builder.CreateIntCast(V, V->getType()->getWithNewBitWidth(Width),
                               IsSigned);
}

/// The upper half of the product of two longs.
static Value *multiplyHigh(IRBuilderBase &Builder, Value *A, Value *B,
                           bool IsSigned) {
  auto Low = [&](Value *V) { return Builder.CreateAnd(V, 0xffffffff); };
  auto High = [&](Value *V) { return Builder.CreateLShr(V, 32); };
  Value *A0 = Low(A), *A1 = High(A), *B0 = Low(B), *B1 = High(B);
  Value *Carry = High(Builder.CreateMul(A0, B0));
  Value *First = Builder.CreateAdd(Builder.CreateMul(A1, B0), Carry);
  Value *Second = Low(First);
  Second = Builder.CreateAdd(Builder.CreateMul(A0, B1), Second);
  Value *Result = Builder.CreateMul(A1, B1);
  for (Value *Part : {First, Second})
    Result = Builder.CreateAdd(Result, High(Part));
  if (IsSigned)
    for (auto [X, Y] : {std::pair(A, B), std::pair(B, A)})
      Result = Builder.CreateSub(
          Result, Builder.CreateAnd(Builder.CreateAShr(X, 63), Y));
  return Result;
}

static Value *overflows(IRBuilderBase &Builder, BinaryOpIntrinsic &Call,
                        Value *Result) {
  Value *A = Call.getLHS(), *B = Call.getRHS();
  bool IsSigned = Call.isSigned();
  if (widthOf(A) <= 32) {
    if (Call.getBinaryOp() == Instruction::Mul) {
      Value *Wide = extendTo(Builder, A, 64, IsSigned);
      Wide = Builder.CreateMul(Wide, extendTo(Builder, B, 64, IsSigned));
      return Builder.CreateICmpNE(Wide,
                                  extendTo(Builder, Result, 64, IsSigned));
    }
  } else if (Call.getBinaryOp() == Instruction::Mul) {
    Value *High = multiplyHigh(Builder, A, B, IsSigned);
    return IsSigned ? Builder.CreateICmpNE(High, Builder.CreateAShr(Result, 63))
                    : Builder.CreateIsNotNull(High);
  }
  // A sum is below its first operand just if the second is negative.
  Value *Wrapped =
      Call.getBinaryOp() == Instruction::Add
          ? Builder.CreateICmp(IsSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT,
                               Result, A)
          : Builder.CreateICmp(IsSigned ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT,
                               Result, A);
  return IsSigned ? Builder.CreateXor(Wrapped, Builder.CreateIsNeg(B))
                  : Wrapped;
}

static Value *expandChecked(IRBuilderBase &Builder, BinaryOpIntrinsic &Call) {
  Value *Result =
      Builder.CreateBinOp(Call.getBinaryOp(), Call.getLHS(), Call.getRHS());
  Value *Overflow = overflows(Builder, Call, Result);
  Type *Ty = Call.getType();
  if (isa<WithOverflowInst>(Call))
    return Builder.CreateInsertValue(
        Builder.CreateInsertValue(Constant::getNullValue(Ty), Result, 0),
        Overflow, 1);

  unsigned Width = widthOf(Result);
  Value *Limit = Call.getBinaryOp() == Instruction::Add
                     ? Constant::getAllOnesValue(Ty)
                     : Constant::getNullValue(Ty);
  if (Call.isSigned())
    Limit = Builder.CreateXor(Builder.CreateAShr(Result, Width - 1),
                              APInt::getSignedMinValue(Width));
  return Builder.CreateSelect(Overflow, Limit, Result);
}

/// Reverses the order of the pieces of \p Unit bits.
static Value *expandReverse(IRBuilderBase &Builder, Value *X, unsigned Unit) {
  unsigned Width = PowerOf2Ceil(widthOf(X));
  Value *Result = extendTo(Builder, X, Width);
  for (unsigned Step = Width / 2; Step >= Unit; Step /= 2) {
    APInt Mask = APInt::getSplat(Width, APInt::getLowBitsSet(2 * Step, Step));
    Value *Up = Builder.CreateShl(Builder.CreateAnd(Result, Mask), Step);
    Result = Builder.CreateOr(
        Up, Builder.CreateAnd(Builder.CreateLShr(Result, Step), Mask));
  }
  if (Width == widthOf(X))
    return Result;
  return extendTo(Builder, Builder.CreateLShr(Result, Width - widthOf(X)),
                  widthOf(X));
}

static Value *expandFunnelShift(IRBuilderBase &Builder, IntrinsicInst &Call) {
  Type *Ty = Call.getType();
  Value *High = Call.getArgOperand(0), *Low = Call.getArgOperand(1);
  Value *Count = Builder.CreateURem(Call.getArgOperand(2),
                                    ConstantInt::get(Ty, widthOf(High)));
  // The other half moves in two steps, so that neither is the whole width.
  Value *Rest =
      Builder.CreateSub(ConstantInt::get(Ty, widthOf(High) - 1), Count);
  if (Call.getIntrinsicID() == Intrinsic::fshl) {
    High = Builder.CreateShl(High, Count);
    Low = Builder.CreateLShr(Builder.CreateLShr(Low, 1), Rest);
  } else {
    High = Builder.CreateShl(Builder.CreateShl(High, 1), Rest);
    Low = Builder.CreateLShr(Low, Count);
  }
  return Builder.CreateOr(High, Low);
}

/// Counts the bits of a narrow or odd integer in an int or a long.
static Value *widenCount(IRBuilderBase &Builder, IntrinsicInst &Call) {
  unsigned Width = widthOf(&Call);
  unsigned Wide = Width <= 32 ? 32 : 64;
  if (Width == Wide)
    return nullptr;
  Intrinsic::ID Id = Call.getIntrinsicID();
  Value *X = extendTo(Builder, Call.getArgOperand(0), Wide);
  if (Id == Intrinsic::cttz)
    X = Builder.CreateOr(X, uint64_t(1) << Width);
  Value *Count = Id == Intrinsic::ctpop
                     ? Builder.CreateUnaryIntrinsic(Id, X)
                     : Builder.CreateBinaryIntrinsic(Id, X, Builder.getFalse());
  if (Id == Intrinsic::ctlz)
    Count =
        Builder.CreateSub(Count, ConstantInt::get(X->getType(), Wide - Width));
  return extendTo(Builder, Count, Width);
}

static Value *expandThreeWay(IRBuilderBase &Builder, CmpIntrinsic &Call) {
  auto Test = [&](CmpInst::Predicate Predicate) {
    return Builder.CreateZExt(
        Builder.CreateICmp(Predicate, Call.getLHS(), Call.getRHS()),
        Call.getType());
  };
  Value *Greater = Test(Call.getGTPredicate());
  return Builder.CreateSub(Greater, Test(Call.getLTPredicate()));
}

static Value *expand(IRBuilderBase &Builder, IntrinsicInst &Call) {
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(&Call))
    return expandChecked(Builder, *Checked);
  if (auto *Compare = dyn_cast<CmpIntrinsic>(&Call))
    return expandThreeWay(Builder, *Compare);
  if (auto *Choice = dyn_cast<MinMaxIntrinsic>(&Call))
    return Builder.CreateSelect(Builder.CreateICmp(Choice->getPredicate(),
                                                   Choice->getLHS(),
                                                   Choice->getRHS()),
                                Choice->getLHS(), Choice->getRHS());
  switch (Call.getIntrinsicID()) {
  case Intrinsic::abs: {
    Value *X = Call.getArgOperand(0);
    Value *IsNegative = Builder.CreateIsNeg(X);
    return Builder.CreateSelect(IsNegative, Builder.CreateNeg(X), X);
  }
  case Intrinsic::bswap:
    return expandReverse(Builder, Call.getArgOperand(0), 8);
  case Intrinsic::bitreverse:
    return expandReverse(Builder, Call.getArgOperand(0), 1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(Builder, Call);
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return widenCount(Builder, Call);
  default:
    return nullptr;
  }
}

/// Takes the results of an expanded *.with.overflow out of their struct.
static Value *unpack(IRBuilderBase &, ExtractValueInst &Extract) {
  auto *Insert = dyn_cast<InsertValueInst>(Extract.getAggregateOperand());
  while (Insert && Insert->getIndices() != Extract.getIndices())
    Insert = dyn_cast<InsertValueInst>(Insert->getAggregateOperand());
  return Insert ? Insert->getInsertedValueOperand() : nullptr;
}

PreservedAnalyses
expandIntegerIntrinsics(Function &F, FunctionAnalysisManager &, PassContext &) {
  PreservedAnalyses Preserved = rewriteEach<IntrinsicInst>(F, expand);
  Preserved.intersect(rewriteEach<ExtractValueInst>(F, unpack));
  return Preserved;
}

} // namespace jvm2spirv
