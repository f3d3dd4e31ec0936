//===- IndexRanges.cpp - Proves comparisons for a launch ------------------===//

#include "jvm2spirv/Analysis/IndexRanges.h"
#include "BoundSearch.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

IndexRanges::IndexRanges(Function &F, DominatorTree &Dominators,
                         LoopInfo &Loops)
    : Dominators(Dominators), Loops(Loops) {
  ReversePostOrderTraversal<Function *> Order(&F);
  Reducible = !containsIrreducibleCFG<BasicBlock *>(Order, Loops);
  unsigned Rank = 1; // That of the ids.
  for (BasicBlock *Block : Order)
    for (Instruction &I : *Block)
      Ranks[&I] = ++Rank;
  StepsLeft = 4000 + 10 * Rank;
}

std::optional<Needs> IndexRanges::prove(const Polynomial &P,
                                        const BlockFacts &Known) {
  static constexpr unsigned MaxDepth = 64;
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth)
    return std::nullopt;
  return BoundSearch(*this, Known).findProof(P);
}

std::optional<Needs> IndexRanges::proveAll(ArrayRef<Polynomial> Conditions,
                                           const BlockFacts &Known) {
  Needs All;
  for (const Polynomial &Condition : Conditions) {
    std::optional<Needs> One = prove(Condition, Known);
    if (!One)
      return std::nullopt;
    Symbols.add(All, *One);
  }
  return All;
}

/// As proveAll, but with every proof as an option: which of `if (i < n)` and
/// the range's size keeps an index in bounds is up to the launch.
std::optional<Needs> IndexRanges::proveGoals(ArrayRef<Polynomial> Goals,
                                             const BlockFacts &Known) {
  Needs All;
  for (const Polynomial &Goal : Goals) {
    std::vector<Needs> Proofs = BoundSearch(*this, Known).findProofs(Goal);
    if (Proofs.empty())
      return std::nullopt;
    Symbols.add(All, Symbols.anyOf(Proofs));
  }
  return All;
}

std::optional<Needs> IndexRanges::proveComparison(const Comparison &Goal,
                                                  const BlockFacts &Known) {
  auto [Predicate, A, B] = Goal.ascending();
  Claim Right = getExpanded(B);
  int Gap = ICmpInst::isLT(Predicate);
  std::optional<Needs> Result;
  if (CmpInst::isUnsigned(Predicate)) {
    // A form between 0 and a signed value fits its type, whatever wrapped on
    // the way there.
    auto Between = [&](const Polynomial &Left) {
      return proveGoals({Left, Right.Value - Gap - Left}, Known);
    };
    Form Left = getForm(A);
    Result = Between(Left.Value);
    if (!Result && !Left.Exact)
      Result = Between(getOpaque(A));
  } else {
    Claim Left = getExpanded(A);
    Symbols.add(Right.Provided, Left.Provided);
    Polynomial Difference = Right.Value - Left.Value;
    if (Predicate == CmpInst::ICMP_EQ)
      Result = proveGoals({Difference, -Difference}, Known);
    else if (Predicate != CmpInst::ICMP_NE)
      Result = proveGoals({Difference - Gap}, Known);
    else if (!(Result = proveGoals({-Difference - 1}, Known)))
      Result = proveGoals({Difference - 1}, Known);
  }
  if (Result)
    Symbols.add(*Result, Right.Provided);
  return Result;
}

std::optional<Needs> IndexRanges::proveCondition(Value *Condition,
                                                 const BlockFacts &Known) {
  Needs All;
  bool Proved = true;
  bool Whole = forEachConjunct(Condition, true, [&](Value *Part, bool Holds) {
    std::optional<Needs> One;
    if (std::optional<Comparison> C = asComparison(Part, Holds); C && Proved)
      One = proveComparison(*C, Known);
    else if (Holds ? match(Part, m_One()) : match(Part, m_Zero()))
      One = Needs();
    Proved &= One.has_value();
    if (Proved)
      Symbols.add(All, *One);
  });
  return Whole && Proved ? std::optional(All) : std::nullopt;
}

std::optional<Needs> IndexRanges::proveTrue(Value *Condition, BasicBlock *At) {
  const BlockFacts &Known = getFacts(At);
  std::optional<Needs> Proof = proveCondition(Condition, Known);
  if (Proof && Proof->empty())
    return Proof;
  std::vector<Needs> Options;
  for (const std::optional<Needs> &Option : {Proof, proveByBits(Condition, At)})
    if (Option)
      Options.push_back(*Option);
  if (Options.empty())
    return std::nullopt;
  append_range(Options, Known.Unreached);
  return Symbols.anyOf(Options);
}

std::optional<Needs> IndexRanges::proveNoWrap(BinaryOperator &I) {
  // An opaque result says nothing of how it came from the operands.
  if (getForm(&I).Value == getOpaque(&I))
    return std::nullopt;
  Needs All;
  for (Value *V :
       {I.getOperand(0), I.getOperand(1), static_cast<Value *>(&I)}) {
    Claim Expanded = getExpanded(V);
    if (Expanded.Value != getForm(V).Value)
      return std::nullopt;
    Symbols.add(All, Expanded.Provided);
  }
  return All;
}

std::vector<Claim> IndexRanges::getLowerBounds(const Polynomial &P,
                                               BasicBlock *At) {
  return BoundSearch(*this, getFacts(At)).findSliceBounds(P);
}

} // namespace jvm2spirv
