//===- IndexForms.cpp - Integers of the IR as polynomials -----------------===//

#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

static unsigned widthOf(const Value *V) {
  return V->getType()->getIntegerBitWidth();
}

static Interval getStaticRange(const Value *V, const DataLayout &Layout) {
  ConstantRange Range =
      computeConstantRange(V, /*ForSigned=*/true)
          .intersectWith(
              ConstantRange::fromKnownBits(computeKnownBits(V, Layout), true),
              ConstantRange::Signed);
  if (Range.isEmptySet() || widthOf(V) > 64)
    return {};
  auto End = [](const APInt &Value) {
    return std::clamp(Value.getSExtValue(), -Interval::Infinity,
                      Interval::Infinity);
  };
  return {End(Range.getSignedMin()), End(Range.getSignedMax())};
}

Polynomial IndexRanges::getOpaque(Value *V) {
  auto [Found, IsNew] = SymbolOf.try_emplace(V);
  if (IsNew) {
    const DataLayout &Layout = Dominators.getRoot()->getDataLayout();
    Found->second = Symbols.addVariable(getStaticRange(V, Layout),
                                        std::max(Ranks.lookup(V), 1U));
    Variables[Found->second].Source = V;
  }
  return Polynomial::symbol(Found->second);
}

std::optional<Polynomial> IndexRanges::getArgument(llvm::Argument &Parameter) {
  std::optional<Argument> Described = getDescription(Parameter);
  // An expression cannot name a computed argument.
  if (!Described || Described->Kind == ArgumentKind::Computed)
    return std::nullopt;
  Interval Range =
      getStaticRange(&Parameter, Parameter.getParent()->getDataLayout());
  Interval Typical{1, 1 << 24};
  if (Described->Kind == ArgumentKind::Length) {
    Range.Least = std::max<int64_t>(Range.Least, 0);
    Typical = {1, widthOf(&Parameter) > 32 ? int64_t(1) << 40 : 1 << 30};
  } else if (Described->Type == ScalarType::Boolean) {
    Range = Typical = {0, 1};
  } else if (Described->Type == ScalarType::Char) {
    // The host may hold it as unsigned.
    return Symbols.apply(Op::Signed, Symbols.argument(Described->Name, {}, {}),
                         widthOf(&Parameter));
  } else if (Described->Kind == ArgumentKind::PassId ||
             Described->Type != ScalarType::Int) {
    Typical.Least = 0;
  }
  return Symbols.argument(Described->Name, Range, Typical);
}

static unsigned keyOf(Operation Kind, unsigned Dimension) {
  return static_cast<unsigned>(Kind) * 3 + Dimension;
}

/// A variable from 0 to one below \p Count.
Polynomial IndexRanges::getId(unsigned Key, const Polynomial &Count) {
  auto [Found, IsNew] = Ids.try_emplace(Key);
  if (IsNew)
    Found->second = Symbols.addVariable({0, INT32_MAX - 1}, 1);
  Polynomial Id = Polynomial::symbol(Found->second);
  if (IsNew)
    Definitions[Found->second] = {{{Id}}, {{Count - 1 - Id}}};
  return Id;
}

Polynomial IndexRanges::getGlobalId(unsigned Dimension) {
  Polynomial Id = getId(keyOf(Operation::GlobalId, Dimension),
                        Symbols.extent(Op::GlobalSize, Dimension));
  SliceDefinitions.try_emplace(
      *Id.asSymbol(),
      std::vector<Fact>{{{Id - Symbols.extent(Op::First, Dimension)}},
                        {{Symbols.extent(Op::Last, Dimension) - Id}}});
  return Id;
}

std::optional<Polynomial> IndexRanges::getIdOrSize(Instruction &I) {
  std::optional<Operation> Kind = getOperation(&I);
  uint64_t Dimension = 0;
  if (!Kind || *Kind > Operation::GroupCount ||
      !match(I.getOperand(0), m_ConstantInt(Dimension)) || Dimension > 2)
    return std::nullopt;
  if (Kind == Operation::GlobalId)
    return getGlobalId(Dimension);
  Polynomial Size = Symbols.extent(Op::GlobalSize, Dimension);
  if (Kind == Operation::GlobalSize)
    return Size;
  Polynomial Group = Symbols.extent(Op::LocalSize, Dimension);
  if (Kind == Operation::LocalSize)
    return Group;
  if (Kind == Operation::LocalId)
    return getId(keyOf(*Kind, Dimension), Group);
  // A kernel that asks about its group has a range of whole groups.
  auto InGroups = [&](const Polynomial &Items) {
    return Symbols.apply(Op::Div, Items, Group);
  };
  if (Kind == Operation::GroupCount)
    return InGroups(Size);
  Polynomial Id = getId(keyOf(*Kind, Dimension), InGroups(Size));
  SliceDefinitions.try_emplace(
      *Id.asSymbol(),
      std::vector<Fact>{
          {{Id - InGroups(Symbols.extent(Op::First, Dimension))}},
          {{InGroups(Symbols.extent(Op::Last, Dimension)) - Id}}});
  return Id;
}

/// 2 to the power of a shift's count, if that is fixed for the launch.
std::optional<Polynomial> IndexRanges::getPowerOfTwo(Value *Count) {
  Polynomial Exponent = getExact(Count);
  Interval Range = Symbols.getRange(Exponent);
  if (Symbols.getLatest(Exponent) || Range.Least < 0 ||
      Range.Greatest >= widthOf(Count))
    return std::nullopt;
  return Symbols.apply(Op::Shl, 1, Exponent);
}

/// The operations that commute with wrap-around.
std::optional<IndexRanges::Form>
IndexRanges::getArithmeticForm(Instruction &I) {
  Value *A = nullptr, *B = nullptr;
  if (match(&I, m_Not(m_Value(A)))) {
    Form Operand = getForm(A);
    return Form{-Operand.Value - 1, Operand.Exact};
  }
  if (match(&I, m_Trunc(m_Value(A))))
    return Form{getForm(A).Value};
  if (match(&I, m_Shl(m_Value(A), m_Value(B)))) {
    std::optional<Polynomial> Scale = getPowerOfTwo(B);
    if (!Scale)
      return std::nullopt;
    Form Operand = getForm(A);
    return Form{Operand.Value * *Scale, Operand.Exact && I.hasNoSignedWrap()};
  }
  bool IsSum = match(&I, m_AddLike(m_Value(), m_Value()));
  if (!IsSum && I.getOpcode() != Instruction::Sub &&
      I.getOpcode() != Instruction::Mul)
    return std::nullopt;
  Form Left = getForm(I.getOperand(0)), Right = getForm(I.getOperand(1));
  bool Exact = Left.Exact && Right.Exact &&
               (I.getOpcode() == Instruction::Or || I.hasNoSignedWrap());
  if (I.getOpcode() == Instruction::Mul)
    return Form{Left.Value * Right.Value, Exact};
  return Form{Left.Value + (IsSum ? Right.Value : -Right.Value), Exact};
}

/// Divisions and remainders, also where they are written as shifts and masks.
std::optional<Claim> IndexRanges::getDivision(Instruction &I) {
  unsigned Opcode = I.getOpcode();
  const APInt *Mask = nullptr;
  std::optional<Polynomial> Divisor;
  if (I.isIntDivRem())
    Divisor = getExact(I.getOperand(1));
  else if (Opcode == Instruction::AShr || Opcode == Instruction::LShr)
    Divisor = getPowerOfTwo(I.getOperand(1));
  else if (match(&I, m_And(m_Value(), m_APInt(Mask))) &&
           Mask->isShiftedMask() && Mask->countr_zero() < 31 &&
           Mask->popcount() < 62 &&
           (Mask->isMask() || Mask->getActiveBits() + 1 >= widthOf(&I)))
    Divisor =
        int64_t(1) << (Mask->isMask() ? Mask->popcount() : Mask->countr_zero());
  if (!Divisor)
    return std::nullopt;

  Polynomial Dividend = getExact(I.getOperand(0));
  std::optional<Needs> Signs = Needs();
  if (Opcode != Instruction::SDiv && Opcode != Instruction::SRem)
    Signs = proveAll({Dividend, *Divisor}, getFacts(I.getParent()));
  if (!Signs)
    return std::nullopt;
  bool IsRemainder = Opcode == Instruction::SRem ||
                     Opcode == Instruction::URem || (Mask && Mask->isMask());
  Polynomial Result =
      Symbols.apply(IsRemainder ? Op::Rem : Op::Div, Dividend, *Divisor);
  return Claim{Mask && !IsRemainder ? Result * *Divisor : Result, *Signs};
}

/// The exact value of an operation that depends on how its operands wrapped.
std::optional<Claim> IndexRanges::getMeaning(Instruction &I) {
  Value *A = nullptr, *B = nullptr;
  if (match(&I, m_ZExtOrSExt(m_Value(A)))) {
    Claim Operand = getExpanded(A);
    if (isa<SExtInst>(I) || I.hasNonNeg())
      return Operand;
    std::optional<Needs> Sign = prove(Operand.Value, getFacts(I.getParent()));
    if (!Sign)
      return std::nullopt;
    Symbols.add(Operand.Provided, *Sign);
    return Operand;
  }
  if (match(&I, m_MaxOrMin(m_Value(A), m_Value(B)))) {
    Polynomial Left = getExact(A), Right = getExact(B);
    std::optional<Needs> Signs = Needs();
    if (match(&I, m_CombineOr(m_UMin(m_Value(), m_Value()),
                              m_UMax(m_Value(), m_Value()))))
      Signs = proveAll({Left, Right}, getFacts(I.getParent()));
    bool IsMin = match(&I, m_CombineOr(m_SMin(m_Value(), m_Value()),
                                       m_UMin(m_Value(), m_Value())));
    if (!Signs)
      return std::nullopt;
    return Claim{Symbols.apply(IsMin ? Op::Min : Op::Max, Left, Right), *Signs};
  }
  if (match(&I, m_Intrinsic<Intrinsic::abs>(m_Value(A)))) {
    Polynomial Operand = getExact(A);
    std::optional<Needs> Fits = proveFits(-Operand, widthOf(A), I.getParent());
    if (!Fits)
      return std::nullopt;
    return Claim{Symbols.apply(Op::Max, Operand, -Operand), *Fits};
  }
  if (match(&I, m_AShr(m_Value(A), m_Value(B))) && getPowerOfTwo(B) &&
      !Symbols.getLatest(getExact(A)))
    return Claim{Symbols.apply(Op::Shr, getExact(A), getExact(B))};
  if (I.isBitwiseLogicOp()) {
    Polynomial Left = getExact(I.getOperand(0));
    Polynomial Right = getExact(I.getOperand(1));
    Op Kind = I.getOpcode() == Instruction::And  ? Op::And
              : I.getOpcode() == Instruction::Or ? Op::Or
                                                 : Op::Xor;
    if (!Symbols.getLatest(Left) && !Symbols.getLatest(Right))
      return Claim{Symbols.apply(Kind, Left, Right)};
  }
  return getDivision(I);
}

std::optional<IndexRanges::Form> IndexRanges::computeForm(Value *V) {
  auto Exactly = [](const std::optional<Polynomial> &P) {
    return P ? std::optional(Form{*P, true}) : std::nullopt;
  };
  if (widthOf(V) > 64)
    return std::nullopt;
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Exactly(Number->getSExtValue());
  if (auto *Parameter = dyn_cast<llvm::Argument>(V))
    return Exactly(getArgument(*Parameter));
  auto *I = dyn_cast<Instruction>(V);
  if (!I || widthOf(V) == 1)
    return std::nullopt;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    if (Loops.isLoopHeader(Phi->getParent()) || !Reducible)
      return getInductionForm(*Phi);
    // GVN leaves phis of one value that each way in has computed for itself.
    Form Common = getForm(Phi->getIncomingValue(0));
    for (Value *Incoming : drop_begin(Phi->incoming_values())) {
      Form Other = getForm(Incoming);
      if (Other.Value != Common.Value)
        return std::nullopt;
      Common.Exact &= Other.Exact;
    }
    return Common;
  }
  if (isa<FreezeInst>(I) && isa<llvm::Argument>(I->getOperand(0)))
    return getForm(I->getOperand(0));
  if (getOperation(I))
    return Exactly(getIdOrSize(*I));
  if (std::optional<Form> Arithmetic = getArithmeticForm(*I))
    return Form{Symbols.cancelDivisions(Arithmetic->Value), Arithmetic->Exact};
  std::optional<Claim> Meaning = getMeaning(*I);
  if (Meaning && Meaning->Provided.empty())
    return Exactly(Meaning->Value);
  return std::nullopt;
}

IndexRanges::Form IndexRanges::getForm(Value *V) {
  if (auto Found = Forms.find(V); Found != Forms.end())
    return Found->second;
  static constexpr unsigned MaxDepth = 48;
  SaveAndRestore Deeper(Depth, Depth + 1);
  std::optional<Form> Result;
  if (Depth < MaxDepth)
    Result = computeForm(V);
  if (!Result || !Result->Value.isValid())
    Result = {getOpaque(V), true};
  return Forms[V] = *Result;
}

std::optional<Needs> IndexRanges::proveFits(const Polynomial &P, unsigned Bits,
                                            BasicBlock *At) {
  Bits = std::min(Bits, 62U);
  return proveAll({P - minIntN(Bits), maxIntN(Bits) - P}, getFacts(At));
}

Claim IndexRanges::getExpanded(Value *V) {
  Form Congruent = getForm(V);
  if (Congruent.Exact)
    return {Congruent.Value};
  if (auto Found = Expansions.find(V); Found != Expansions.end())
    return Found->second;
  std::optional<Needs> Fits =
      proveFits(Congruent.Value, widthOf(V), cast<Instruction>(V)->getParent());
  Claim Result = Fits ? Claim{Congruent.Value, *Fits} : Claim{getOpaque(V)};
  return Expansions[V] = Result;
}

Polynomial IndexRanges::getExact(Value *V) {
  Claim Expanded = getExpanded(V);
  Form Congruent = getForm(V);
  if (Expanded.Provided.empty() && Expanded.Value == Congruent.Value)
    return Expanded.Value;
  // The host can wrap a value as well as the device can.
  if (!Symbols.getLatest(Congruent.Value))
    if (Polynomial Wrapped =
            Symbols.apply(Op::Signed, Congruent.Value, widthOf(V));
        Wrapped.isValid())
      return Wrapped;
  return getOpaque(V);
}

std::optional<Claim> IndexRanges::getByteOffset(Value *Pointer) {
  Claim Sum;
  while (auto *Step = dyn_cast<GetElementPtrInst>(Pointer)) {
    MapVector<Value *, APInt> Indices;
    APInt Fixed(64, 0);
    if (!Step->collectOffset(Step->getDataLayout(), 64, Indices, Fixed))
      return std::nullopt;
    Sum.Value = Sum.Value + Fixed.getSExtValue();
    for (auto &[Index, Scale] : Indices) {
      std::optional<Claim> Part;
      if (isa<SExtInst, ZExtInst>(Index))
        Part = getMeaning(*cast<Instruction>(Index));
      if (!Part)
        Part = getExpanded(Index);
      Sum.Value = Sum.Value + Part->Value * Scale.getSExtValue();
      Symbols.add(Sum.Provided, Part->Provided);
    }
    Pointer = Step->getPointerOperand();
  }
  if (!isa<llvm::Argument>(Pointer) || !Sum.Value.isValid())
    return std::nullopt;
  return Sum;
}

} // namespace jvm2spirv
