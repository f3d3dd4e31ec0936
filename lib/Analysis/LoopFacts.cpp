//===- LoopFacts.cpp - What a loop's tests say of its counters ------------===//
//
// A counter that grows by a step is `start + step * iterations` modulo 2^width,
// whether or not it wraps. A test limits the iterations only in launches where
// the tested counter cannot step past the end of its type.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Analysis/IndexRanges.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

/// The loop that a phi heads, if it has one way in and one way back.
static const Loop *getHeadedLoop(const PHINode &Phi, const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(Phi.getParent());
  if (L && L->getHeader() == Phi.getParent() && L->getLoopPredecessor() &&
      L->getLoopLatch())
    return L;
  return nullptr;
}

static Polynomial getGreatest(const Value *V) {
  return maxIntN(std::min(V->getType()->getIntegerBitWidth(), 62U));
}

Polynomial IndexRanges::getIterations(const Loop &L) {
  auto [Found, IsNew] = SymbolOf.try_emplace(&L);
  if (IsNew) {
    Found->second = Symbols.addVariable({0, Interval::Infinity},
                                        Ranks.lookup(&L.getHeader()->front()));
    Variables[Found->second].Counted = &L;
  }
  return Polynomial::symbol(Found->second);
}

std::optional<IndexRanges::Form> IndexRanges::getInductionForm(PHINode &Phi) {
  const Loop *L = getHeadedLoop(Phi, Loops);
  if (!L)
    return std::nullopt;
  Form Start = getForm(Phi.getIncomingValueForBlock(L->getLoopPredecessor()));
  Polynomial Step;
  bool Exact = Start.Exact;
  for (Value *Next = Phi.getIncomingValueForBlock(L->getLoopLatch());
       Next != &Phi;) {
    auto *Update = dyn_cast<BinaryOperator>(Next);
    if (!Update || !L->contains(Update))
      return std::nullopt;
    Value *Amount = Update->getOperand(1);
    Next = Update->getOperand(0);
    bool Adds = Update->getOpcode() == Instruction::Add;
    if (Adds && L->isLoopInvariant(Next))
      std::swap(Next, Amount);
    if ((!Adds && Update->getOpcode() != Instruction::Sub) ||
        !L->isLoopInvariant(Amount))
      return std::nullopt;
    Form Part = getForm(Amount);
    Step = Step + (Adds ? Part.Value : -Part.Value);
    Exact &= Part.Exact && Update->hasNoSignedWrap();
  }
  return Form{Start.Value + Step * getIterations(*L), Exact};
}

/// The comparisons with an invariant that hold whenever the loop goes round.
SmallVector<Comparison> IndexRanges::getTests(const Loop &L) {
  SmallVector<Comparison> Tests;
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch || Loops.getLoopFor(Block) != &L ||
        !Dominators.dominates(Block, L.getLoopLatch()))
      continue;
    auto Collect = [&](Value *Part, bool Holds) {
      std::optional<Comparison> Test = asComparison(Part, Holds);
      if (Test && L.isLoopInvariant(Test->Left))
        Test = Test->swapped();
      if (Test && L.isLoopInvariant(Test->Right))
        Tests.push_back(*Test);
    };
    forEachConjunct(Branch->getCondition(), L.contains(Branch->getSuccessor(0)),
                    Collect);
  }
  return Tests;
}

bool IndexRanges::variesIn(const Loop &L, const Polynomial &P) {
  // Whatever dominates a block of the loop, and follows its header, lies in it.
  return Symbols.getRank(P) >= Ranks.lookup(&L.getHeader()->front());
}

std::optional<Claim> IndexRanges::limitIterations(const Loop &L,
                                                  const Comparison &Test) {
  Polynomial Iterations = getIterations(L);
  auto [Step, First] = getForm(Test.Left).Value.split(*Iterations.asSymbol());
  if (Step == 0 || variesIn(L, Step) || variesIn(L, First) ||
      Test.Predicate == CmpInst::ICMP_EQ)
    return std::nullopt;
  Claim Limit = getExpanded(Test.Right);
  Polynomial Greatest = getGreatest(Test.Left);
  SmallVector<Polynomial> Conditions = {First + Greatest + 1, Greatest - First};

  // Counting down is counting up in the negated counter.
  bool Unequal = Test.Predicate == CmpInst::ICMP_NE;
  bool Down = Unequal ? Step == -1
                      : ICmpInst::isGT(Test.Predicate) ||
                            ICmpInst::isGE(Test.Predicate);
  int Sign = Down ? -1 : 1;
  Polynomial Stride = Step * Sign;
  Polynomial LastPassing =
      Limit.Value * Sign -
      (Unequal || CmpInst::isStrictPredicate(Test.Predicate));
  Polynomial Reach = LastPassing + Stride;
  if (Unequal) {
    if (Stride != 1)
      return std::nullopt;
    Conditions.push_back(Reach - First * Sign);
  } else if (CmpInst::isUnsigned(Test.Predicate)) {
    Conditions.append(
        {Stride - 1, First, Limit.Value, Down ? -Reach : Greatest - Reach});
  } else {
    Conditions.append({Stride - 1, Greatest + Down - Reach});
  }
  const BlockFacts &Before = getFacts(L.getHeader());
  std::optional<Needs> Provided = proveAll(Conditions, Before);
  if (!Provided)
    return std::nullopt;
  Symbols.add(*Provided, Limit.Provided);

  // The first iteration runs untested, unless the loop has a guard.
  Polynomial Distance = Reach - First * Sign;
  std::optional<Needs> Guarded = prove(Distance, Before);
  if (Guarded &&
      (!Symbols.getLatest(Distance) || Symbols.implies(*Provided, *Guarded)))
    Symbols.add(*Provided, *Guarded);
  else
    Distance = Symbols.apply(Op::Max, Distance, 0);
  return Claim{Distance - Stride * Iterations, *Provided};
}

/// A counter that is divided, or multiplied, by a constant each time round.
void IndexRanges::defineGeometric(PHINode &Phi, std::vector<Fact> &Facts) {
  const Loop *L = getHeadedLoop(Phi, Loops);
  if (!L)
    return;
  Polynomial Self = getOpaque(&Phi);
  Polynomial Start =
      getExact(Phi.getIncomingValueForBlock(L->getLoopPredecessor()));
  Value *Next = Phi.getIncomingValueForBlock(L->getLoopLatch());
  const BlockFacts &Before = getFacts(L->getHeader());

  if (match(Next,
            m_CombineOr(m_Shr(m_Specific(&Phi), m_Value()),
                        m_IDiv(m_Specific(&Phi), m_StrictlyPositive())))) {
    if (std::optional<Needs> Sign = prove(Start, Before)) {
      Facts.push_back({{Self, *Sign}});
      Facts.push_back({{Start - Self, *Sign}});
    }
    return;
  }
  std::optional<Polynomial> Factor = getForm(Next).Value.dividedBy(Self);
  if (!Factor || Factor->asConstant().value_or(0) < 1)
    return;
  for (const Comparison &Test : getTests(*L)) {
    if ((Test.Left != Next && Test.Left != &Phi) ||
        (!ICmpInst::isLT(Test.Predicate) && !ICmpInst::isLE(Test.Predicate)))
      continue;
    Polynomial Limit = getExact(Test.Right);
    Polynomial Top =
        Symbols.apply(Op::Max, Start, Limit - ICmpInst::isLT(Test.Predicate));
    std::optional<Needs> Provided =
        proveAll({Start, Limit, getGreatest(&Phi) - Top * *Factor}, Before);
    if (!Provided)
      continue;
    Facts.push_back({{Self - Start, *Provided}});
    Facts.push_back(
        {{(Test.Left == Next ? Top : Top * *Factor) - Self, *Provided}});
  }
}

} // namespace jvm2spirv
