//===- Arithmetic.cpp - Java's numbers, corner cases included -------------===//

#include "Lift/BytecodeLifter.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;
using enum Opcode;

static unsigned distance(Opcode First, Opcode Op) {
  return to_underlying(Op) - to_underlying(First);
}

/// Never divides by 0 or -1, which would trap on a CPU, even with checks off.
static Value *divide(Emitter &E, Value *Left, Value *Right, bool Remainder) {
  Type *Ty = Left->getType();
  E.check(E.CreateIsNotNull(Right), "java/lang/ArithmeticException",
          "/ by zero");
  Value *One = ConstantInt::get(Ty, 1);
  Value *Divisor =
      E.CreateSelect(E.CreateICmpULE(E.CreateAdd(Right, One), One), One, Right);
  if (Remainder)
    return E.CreateSRem(Left, Divisor);
  return E.CreateSelect(E.CreateICmpEQ(Right, Constant::getAllOnesValue(Ty)),
                        E.CreateNeg(Left), E.CreateSDiv(Left, Divisor));
}

/// \p Family counts add, sub, mul, div, rem.
static Value *calculate(Emitter &E, unsigned Family, Value *Left,
                        Value *Right) {
  static constexpr Instruction::BinaryOps Floating[] = {
      Instruction::FAdd, Instruction::FSub, Instruction::FMul,
      Instruction::FDiv, Instruction::FRem};
  static constexpr Instruction::BinaryOps Wrapping[] = {
      Instruction::Add, Instruction::Sub, Instruction::Mul};
  if (Left->getType()->isFloatingPointTy())
    return E.CreateBinOp(Floating[Family], Left, Right);
  if (Family < std::size(Wrapping))
    return E.CreateBinOp(Wrapping[Family], Left, Right);
  return divide(E, Left, Right, Floating[Family] == Instruction::FRem);
}

static Value *compare(Emitter &E, Value *Left, Value *Right,
                      bool NaNIsGreater) {
  Value *Less, *Greater;
  if (Left->getType()->isIntegerTy()) {
    Less = E.CreateICmpSLT(Left, Right);
    Greater = E.CreateICmpSGT(Left, Right);
  } else {
    Less = E.CreateFCmp(NaNIsGreater ? CmpInst::FCMP_OLT : CmpInst::FCMP_ULT,
                        Left, Right);
    Greater = E.CreateFCmp(NaNIsGreater ? CmpInst::FCMP_UGT : CmpInst::FCMP_OGT,
                           Left, Right);
  }
  return E.CreateSelect(Less, E.getInt32(-1),
                        E.CreateZExt(Greater, E.getInt32Ty()));
}

Value *frontend::convertPrimitive(Emitter &E, Value *V, Type *To) {
  Type *From = V->getType();
  if (From->isFloatingPointTy() && To->isIntegerTy())
    return E.CreateIntrinsic(Intrinsic::fptosi_sat, {To, From}, V);
  return E.CreateCast(CastInst::getCastOpcode(V, true, To, true), V, To);
}

bool BytecodeLifter::liftArithmetic(const Instr &I) {
  auto In = [&](Opcode First, Opcode Last) {
    return First <= I.Op && I.Op <= Last;
  };
  // The type of the instruction, in a family that cycles through Types.
  auto TypeOf = [&](StringRef Types, Opcode First) {
    return E.P.stackType(Types.substr(distance(First, I.Op) % Types.size(), 1));
  };

  if (I.Op == Sipush) {
    push(E.getInt32(I.Operand));
  } else if (In(Lconst_0, Lconst_1)) {
    push(E.getInt64(distance(Lconst_0, I.Op)));
  } else if (In(Fconst_0, Fconst_2)) {
    push(ConstantFP::get(E.getFloatTy(), distance(Fconst_0, I.Op)));
  } else if (In(Dconst_0, Dconst_1)) {
    push(ConstantFP::get(E.getDoubleTy(), distance(Dconst_0, I.Op)));
  } else if (In(Iadd, Drem)) {
    Value *Right = pop(TypeOf("IJFD", Iadd));
    push(calculate(E, distance(Iadd, I.Op) / 4, pop(Right->getType()), Right));
  } else if (In(Ineg, Dneg)) {
    Value *V = pop(TypeOf("IJFD", Ineg));
    push(V->getType()->isIntegerTy() ? E.CreateNeg(V) : E.CreateFNeg(V));
  } else if (In(Ishl, Lxor)) {
    static constexpr Instruction::BinaryOps Bitwise[] = {
        Instruction::Shl, Instruction::AShr, Instruction::LShr,
        Instruction::And, Instruction::Or,   Instruction::Xor};
    Type *Ty = TypeOf("IJ", Ishl);
    Value *Right =
        I.Op <= Lushr
            ? E.CreateZExt(E.CreateAnd(pop("I"), Ty->getIntegerBitWidth() - 1),
                           Ty)
            : pop(Ty);
    push(E.CreateBinOp(Bitwise[distance(Ishl, I.Op) / 2], pop(Ty), Right));
  } else if (In(I2l, D2f)) {
    push(convertPrimitive(E, pop(TypeOf("IIIJJJFFFDDD", I2l)),
                          TypeOf("JFDIFDIJDIJF", I2l)));
  } else if (In(I2b, I2s)) {
    push(
        E.normalise(pop("I"), StringRef("BCS").substr(distance(I2b, I.Op), 1)));
  } else if (In(Lcmp, Dcmpg)) {
    Value *Right = pop(TypeOf("JFFDD", Lcmp));
    push(compare(E, pop(Right->getType()), Right,
                 I.Op == Fcmpg || I.Op == Dcmpg));
  } else {
    return false;
  }
  return true;
}
