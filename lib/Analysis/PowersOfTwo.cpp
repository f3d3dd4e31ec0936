//===- PowersOfTwo.cpp - Indices that only set or flip bits ---------------===//
//
// Two numbers below a power of two stay below it if their bits are merged. That
// bounds a butterfly's `i ^ step`, and a tree's `i + step` where `i` is a
// multiple of `2 * step`, for both of which a sum of bounds is too wide.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Analysis/IndexRanges.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

/// The divisor, if the comparison says that it divides \p Dividend. A mask
/// counts as one less than a divisor.
static Value *getProvenDivisor(const Comparison &Test, Value *Dividend) {
  Value *Divisor = nullptr;
  const APInt *Less = nullptr;
  if (Test.Predicate != CmpInst::ICMP_EQ || !match(Test.Right, m_Zero()))
    return nullptr;
  if (!match(Test.Left, m_IRem(m_Specific(Dividend), m_Value(Divisor))) &&
      !(match(Test.Left, m_c_And(m_Specific(Dividend),
                                 m_Add(m_Value(Divisor), m_APInt(Less)))) &&
        (Less->isAllOnes() || Less->isMaxSignedValue())))
    return nullptr;
  // The guard against 0 changes nothing for a step that is in range, and not 0.
  Value *Guarded = nullptr;
  return match(Divisor, m_UMax(m_Value(Guarded), m_One())) ? Guarded : Divisor;
}

/// Whether \p Step, if it is from 0 to 2^29, has no bit that \p Base has.
bool IndexRanges::addsWithoutCarry(Value *Base, Value *Step, BasicBlock *At) {
  static constexpr unsigned MaxBranches = 8;
  if (!isKnownToBeAPowerOfTwo(Step, At->getDataLayout(), /*OrZero=*/true))
    return false;
  Polynomial Twice = getForm(Step).Value * 2;
  bool Found = getForm(Base).Value.dividedBy(Twice).has_value();
  auto Visit = [&](Value *Part, bool Holds) {
    if (std::optional<Comparison> Test = asComparison(Part, Holds))
      if (Value *Divisor = getProvenDivisor(*Test, Base))
        Found |= Twice.isValid() && getForm(Divisor).Value == Twice;
  };
  DomTreeNode *Node = Dominators.getNode(At);
  for (unsigned I = 0; Node && I != MaxBranches; ++I, Node = Node->getIDom())
    if (BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
          Branch && Branch->isConditional())
        forEachConjunct(Branch->getCondition(),
                        Branch->getSuccessor(0) == Node->getBlock(), Visit);
  return Found;
}

std::optional<Needs> IndexRanges::proveByBits(Value *Condition,
                                              BasicBlock *At) {
  std::optional<Comparison> Check = asComparison(Condition, true);
  if (!Check)
    return std::nullopt;
  auto [Predicate, Index, Length] = Check->ascending();
  Value *A = nullptr, *B = nullptr;
  if (Predicate != CmpInst::ICMP_ULT || !Index->getType()->isIntegerTy(32))
    return std::nullopt;
  bool Merges = match(Index, m_Add(m_Value(A), m_Value(B)))
                    ? addsWithoutCarry(A, B, At) || addsWithoutCarry(B, A, At)
                    : match(Index, m_CombineOr(m_Xor(m_Value(A), m_Value(B)),
                                               m_Or(m_Value(A), m_Value(B))));
  // With a constant, as in `i ^ 1`, a kernel suits lengths of other kinds.
  if (!Merges || isa<Constant>(B))
    return std::nullopt;
  Polynomial Limit = getExact(Length);
  Polynomial OtherBits = Symbols.apply(LaunchExpr::Op::And, Limit, Limit - 1);
  if (!OtherBits.isValid() || Symbols.getLatest(Limit))
    return std::nullopt;
  Needs All;
  Symbols.add(All, {Limit - 1, -OtherBits});
  for (Value *Part : {A, B}) {
    auto Below = proveComparison({Predicate, Part, Length}, getFacts(At));
    if (!Below)
      return std::nullopt;
    Symbols.add(All, *Below);
  }
  return All;
}

} // namespace jvm2spirv
