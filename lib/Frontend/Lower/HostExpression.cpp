//===- HostExpression.cpp - An IR integer as a launch expression ----------===//
//
// The expression gives an i1 as 0 or 1, and any wider integer sign-extended.
// A float or a double is the integer that has its bits.
//
//===----------------------------------------------------------------------===//

#include "Lower/NewArrays.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;
using Op = LaunchExpr::Op;

/// An expression is a tree, so values that are used twice make it grow fast.
static constexpr unsigned MaxNodes = 4096;

static LaunchExpr apply(Op Kind, LaunchExpr Left, LaunchExpr Right) {
  return LaunchExpr::apply(Kind, {std::move(Left), std::move(Right)});
}

static LaunchExpr extend(Op Kind, LaunchExpr Bits, const Type *Ty) {
  unsigned Width = Ty->getScalarSizeInBits();
  return Width == 64
             ? Bits
             : apply(Kind, std::move(Bits), LaunchExpr::constant(Width));
}

static LaunchExpr wrap(LaunchExpr Exact, const Type *Ty) {
  return extend(Ty->isIntegerTy(1) ? Op::Unsigned : Op::Signed,
                std::move(Exact), Ty);
}

static std::optional<LaunchExpr> convertQuery(const CallInst &Call,
                                              Operation Query) {
  if (Query != Operation::GlobalSize && Query != Operation::LocalSize &&
      Query != Operation::GroupCount)
    return std::nullopt;
  int64_t Dimension = cast<ConstantInt>(Call.getArgOperand(0))->getSExtValue();
  LaunchExpr Global{Op::GlobalSize, Dimension}, Local{Op::LocalSize, Dimension};
  return Query == Operation::GlobalSize  ? Global
         : Query == Operation::LocalSize ? Local
                                         : apply(Op::Div, Global, Local);
}

static std::optional<LaunchExpr>
convertComparison(const ICmpInst &Compare, LaunchExpr Left, LaunchExpr Right) {
  CmpInst::Predicate Test = Compare.getPredicate();
  if (Compare.isEquality())
    return apply(Op::Equal, apply(Op::Equal, Left, Right),
                 LaunchExpr::constant(Test == CmpInst::ICMP_EQ));
  // Flipping the sign bit makes the signed order the unsigned one.
  if (Compare.isUnsigned())
    for (LaunchExpr *Side : {&Left, &Right})
      *Side = apply(Op::Xor, *Side, LaunchExpr::constant(INT64_MIN));
  if (ICmpInst::isGT(Test) || ICmpInst::isGE(Test))
    std::swap(Left, Right);
  return apply(CmpInst::isStrictPredicate(Test) ? Op::Less : Op::LessEqual,
               Left, Right);
}

static LaunchExpr call(StringRef Name, std::vector<LaunchExpr> Operands) {
  return {Op::Call, 0, Name.str(), std::move(Operands)};
}

static StringRef getFunctionName(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic::getBaseName(Call->getIntrinsicID()).rsplit('.').second;
  return isa<CallInst>(I) ? getMathName(&I) : I.getOpcodeName();
}

/// Works on doubles, whose results round to those of floats.
static std::optional<LaunchExpr> convertReal(const Instruction &I,
                                             std::vector<LaunchExpr> In) {
  const Type *Ty = I.getType();
  if (I.getOperand(0)->getType()->isFloatTy())
    for (LaunchExpr &Operand : In)
      Operand = call("fromFloat", {Operand});
  // A predicate has one bit for each order that satisfies it.
  if (const auto *Compare = dyn_cast<FCmpInst>(&I))
    return apply(Op::Less, LaunchExpr::constant(0),
                 apply(Op::And, call("order", In),
                       LaunchExpr::constant(Compare->getPredicate())));
  if (const auto *Cast = dyn_cast<IntrinsicInst>(&I);
      Cast && Cast->getIntrinsicID() == Intrinsic::fptosi_sat) {
    unsigned Width = Ty->getIntegerBitWidth();
    return apply(Op::Max, LaunchExpr::constant(minIntN(Width)),
                 apply(Op::Min, LaunchExpr::constant(maxIntN(Width)),
                       call("toLong", In)));
  }

  LaunchExpr Result = In.front();
  if (!isa<FPExtInst, FPTruncInst>(I)) {
    StringRef Name = isa<SIToFPInst>(I) ? "fromLong" : getFunctionName(I);
    if (!isLaunchFunction(Name, In.size()))
      return std::nullopt;
    Result = call(Name, std::move(In));
  }
  return Ty->isFloatTy() ? call("toFloat", {Result}) : Result;
}

static LaunchExpr countBits(StringRef Function, LaunchExpr Bits,
                            const Type *Ty) {
  return call(Function, {Ty->isIntegerTy(64)
                             ? std::move(Bits)
                             : extend(Op::Unsigned, std::move(Bits), Ty)});
}

static std::optional<LaunchExpr>
convertInstruction(const Instruction &I, std::vector<LaunchExpr> In) {
  static constexpr std::pair<unsigned, Op> Binary[] = {
      {Instruction::Add, Op::Add},  {Instruction::Sub, Op::Sub},
      {Instruction::Mul, Op::Mul},  {Instruction::SDiv, Op::Div},
      {Instruction::SRem, Op::Rem}, {Instruction::Shl, Op::Shl},
      {Instruction::AShr, Op::Shr}, {Instruction::LShr, Op::Shr},
      {Instruction::And, Op::And},  {Instruction::Or, Op::Or},
      {Instruction::Xor, Op::Xor},  {Instruction::Select, Op::Select}};
  const Type *Ty = I.getType(), *From = I.getOperand(0)->getType();
  if ((Ty->isFloatingPointTy() || From->isFloatingPointTy()) &&
      !isa<SelectInst, BitCastInst>(I))
    return convertReal(I, std::move(In));
  if (I.getOpcode() == Instruction::LShr || isa<ZExtInst>(I))
    In[0] = extend(Op::Unsigned, In[0], From);
  if (isa<SExtInst>(I))
    In[0] = extend(Op::Signed, In[0], From);
  if (isa<CastInst>(I))
    return wrap(In[0], Ty);
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return convertComparison(*Compare, In[0], In[1]);
  for (auto [Opcode, Kind] : Binary)
    if (I.getOpcode() == Opcode)
      return wrap(LaunchExpr::apply(Kind, std::move(In)), Ty);

  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::ctpop:
    return countBits("bitCount", In[0], Ty);
  case Intrinsic::ctlz:
    return apply(Op::Sub, countBits("leadingZeros", In[0], Ty),
                 LaunchExpr::constant(64 - Ty->getIntegerBitWidth()));
  case Intrinsic::cttz:
    return apply(Op::Min, countBits("trailingZeros", In[0], Ty),
                 LaunchExpr::constant(Ty->getIntegerBitWidth()));
  case Intrinsic::smin:
    return apply(Op::Min, In[0], In[1]);
  case Intrinsic::smax:
    return apply(Op::Max, In[0], In[1]);
  case Intrinsic::abs:
    return wrap(
        apply(Op::Max, In[0], apply(Op::Sub, LaunchExpr::constant(0), In[0])),
        Ty);
  default:
    return std::nullopt;
  }
}

static std::optional<LaunchExpr> convert(const Value *V, unsigned &Nodes) {
  if (V->getType()->isPointerTy() || ++Nodes > MaxNodes)
    return std::nullopt;
  if (const auto *Real = dyn_cast<ConstantFP>(V))
    return LaunchExpr::constant(
        Real->getValue().bitcastToAPInt().getSExtValue());
  if (const auto *Known = dyn_cast<ConstantInt>(V))
    return LaunchExpr::constant(
        Known->getBitWidth() == 1 ? Known->isOne() : Known->getSExtValue());
  if (const auto *Parameter = dyn_cast<llvm::Argument>(V)) {
    std::optional<jvm2spirv::Argument> Described = getDescription(*Parameter);
    if (!Described || Described->Kind == ArgumentKind::PassId)
      return std::nullopt;
    return wrap(LaunchExpr::argument(Described->Name), V->getType());
  }
  if (std::optional<Operation> Query = getOperation(V))
    return convertQuery(*cast<CallInst>(V), *Query);

  const auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return std::nullopt;
  std::vector<LaunchExpr> Operands;
  for (const Value *Operand :
       isa<CallInst>(I) ? cast<CallInst>(I)->args() : I->operands()) {
    std::optional<LaunchExpr> Converted = convert(Operand, Nodes);
    if (!Converted)
      return std::nullopt;
    Operands.push_back(std::move(*Converted));
  }
  return convertInstruction(*I, std::move(Operands));
}

std::optional<LaunchExpr> frontend::toLaunchExpr(const Value *V) {
  unsigned Nodes = 0;
  return convert(V, Nodes);
}
