//===- LegaliseBooleans.cpp - An i1 is not a number -----------------------===//
//
// SPIR-V's booleans have logic and nothing else: no arithmetic, no order, no
// conversion and no place in memory. The translator takes `sitofp i1 true` for
// +1.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"

using namespace llvm;

namespace jvm2spirv {

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

static Value *toNumber(IRBuilderBase &Builder, Value *Boolean, Type *To,
                       bool IsSigned) {
  Constant *True = To->isFPOrFPVectorTy()
                       ? ConstantFP::get(To, IsSigned ? -1 : 1)
                       : ConstantInt::getSigned(To, IsSigned ? -1 : 1);
  return Builder.CreateSelect(Boolean, True, Constant::getNullValue(To));
}

static Value *toByte(IRBuilderBase &Builder, Value *Boolean, bool IsSigned) {
  return toNumber(Builder, Boolean, Boolean->getType()->getWithNewBitWidth(8),
                  IsSigned);
}

static Value *lowestBit(IRBuilderBase &Builder, Value *Number) {
  return Builder.CreateIsNotNull(Builder.CreateAnd(Number, 1));
}

static Value *legaliseResult(IRBuilderBase &Builder, Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return Builder.CreateXor(I.getOperand(0), I.getOperand(1));
  case Instruction::Mul:
    return Builder.CreateAnd(I.getOperand(0), I.getOperand(1));
  // The only count is 0, and the only divisor true.
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::UDiv:
  case Instruction::SDiv:
    return I.getOperand(0);
  case Instruction::URem:
  case Instruction::SRem:
    return ConstantInt::getFalse(I.getType());
  case Instruction::Trunc:
    return lowestBit(Builder, I.getOperand(0));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return lowestBit(Builder,
                     Builder.CreateFPToSI(I.getOperand(0),
                                          I.getType()->getWithNewBitWidth(32)));
  case Instruction::Load:
    return lowestBit(Builder,
                     Builder.CreateLoad(Builder.getInt8Ty(), I.getOperand(0)));
  default:
    return nullptr;
  }
}

static Value *legaliseOperand(IRBuilderBase &Builder, Instruction &I) {
  Value *First = I.getOperand(0);
  if (isa<CastInst>(I))
    return toNumber(Builder, First, I.getType(), isa<SExtInst, SIToFPInst>(I));
  if (isa<StoreInst>(I))
    return Builder.CreateStore(toByte(Builder, First, false), I.getOperand(1));
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare)
    return nullptr;
  First = toByte(Builder, First, Compare->isSigned());
  return Builder.CreateICmp(
      Compare->getPredicate(), First,
      toByte(Builder, I.getOperand(1), Compare->isSigned()));
}

static Value *legalise(IRBuilderBase &Builder, Instruction &I) {
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return Alloca->getAllocatedType()->isIntegerTy(1)
               ? Builder.CreateAlloca(Builder.getInt8Ty())
               : nullptr;
  if (isBoolean(&I))
    if (Value *Result = legaliseResult(Builder, I))
      return Result;
  return I.getNumOperands() && isBoolean(I.getOperand(0))
             ? legaliseOperand(Builder, I)
             : nullptr;
}

PreservedAnalyses legaliseBooleans(Function &F, FunctionAnalysisManager &,
                                   PassContext &) {
  return rewriteEach<Instruction>(F, legalise);
}

} // namespace jvm2spirv
