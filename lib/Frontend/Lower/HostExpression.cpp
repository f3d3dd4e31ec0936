//===- HostExpression.cpp - An IR integer as a launch expression ----------===//
//
// The expression gives an i1 as 0 or 1, and any wider integer sign-extended.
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
  unsigned Width = Ty->getIntegerBitWidth();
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
  if (!V->getType()->isIntegerTy() || ++Nodes > MaxNodes)
    return std::nullopt;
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
