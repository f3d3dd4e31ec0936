//===- IndexFacts.cpp - What branches and operations say of integers ------===//

#include "jvm2spirv/Analysis/IndexRanges.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

/// Only the innermost branches count.
static constexpr size_t MaxFacts = 40, MaxUnreached = 4, MaxCases = 4;

template <class T> static void keepLast(std::vector<T> &List, size_t Count) {
  if (List.size() > Count)
    List.erase(List.begin(), List.end() - Count);
}

void IndexRanges::addFact(BlockFacts &Known, const Claim &New) {
  if (!New.Value.isValid() || Symbols.getRange(New.Value).Least >= 0)
    return;
  Known.Facts.push_back({New});
  if (!Symbols.getLatest(New.Value)) {
    Known.Unreached.push_back(New.Provided);
    Symbols.add(Known.Unreached.back(), {-New.Value - 1});
  }
  // What is known of a row or a column says something of the flat index.
  for (SymbolId S : New.Value.symbols()) {
    std::optional<Polynomial> Zero = Symbols.getDivisionIdentity(S);
    if (!Zero ||
        any_of(Known.Facts, [&](const Fact &F) { return F.Value == *Zero; }))
      continue;
    if (std::optional<SymbolId> Pivot =
            Symbols.getLatest(Symbols[S].Operands[0])) {
      Known.Facts.push_back({{*Zero}, Pivot});
      Known.Facts.push_back({{-*Zero}, Pivot});
    }
  }
}

/// A difference that is not zero, and has a known sign, is at least one.
void IndexRanges::addDistinct(BlockFacts &Known, const Claim &Difference) {
  if (!Difference.Value.isValid())
    return;
  std::vector<Needs> Unreached = Known.Unreached;
  for (const Polynomial &Side : {Difference.Value, -Difference.Value}) {
    if (std::optional<Needs> Sign = prove(Side, Known)) {
      Symbols.add(*Sign, Difference.Provided);
      addFact(Known, {Side - 1, *Sign});
    }
  }
  Known.Unreached = std::move(Unreached);
  if (!Symbols.getLatest(Difference.Value)) {
    Known.Unreached.push_back(Difference.Provided);
    Symbols.add(Known.Unreached.back(), {Difference.Value, -Difference.Value});
  }
}

void IndexRanges::addComparison(BlockFacts &Known, const Comparison &Holding) {
  auto [Predicate, A, B] = Holding.ascending();
  Claim Left = getExpanded(A), Right = getExpanded(B);
  Claim Difference{Right.Value - Left.Value, Left.Provided};
  Symbols.add(Difference.Provided, Right.Provided);
  if (Predicate == CmpInst::ICMP_NE) {
    addDistinct(Known, Difference);
    return;
  }
  if (Predicate == CmpInst::ICMP_EQ)
    addFact(Known, {-Difference.Value, Difference.Provided});
  if (CmpInst::isUnsigned(Predicate)) {
    std::optional<Needs> Sign = prove(Right.Value, Known);
    if (!Sign)
      return;
    Symbols.add(Difference.Provided, *Sign);
    addFact(Known, {Left.Value, Difference.Provided});
  }
  addFact(Known,
          {Difference.Value - ICmpInst::isLT(Predicate), Difference.Provided});
}

void IndexRanges::addCondition(BlockFacts &Known, Value *Condition,
                               bool Truth) {
  forEachConjunct(Condition, Truth, [&](Value *Part, bool Holds) {
    Value *A = nullptr;
    if (std::optional<Comparison> Holding = asComparison(Part, Holds)) {
      addComparison(Known, *Holding);
    } else if (match(Part, m_Trunc(m_Value(A)))) {
      Polynomial Flag = getExact(A);
      Interval Range = Symbols.getRange(Flag);
      if (Range.Least >= 0 && Range.Greatest <= 1)
        addFact(Known, {Holds ? Flag - 1 : -Flag});
    }
  });
}

void IndexRanges::addEdge(BlockFacts &Known, BasicBlock *From, BasicBlock *To) {
  Instruction *End = From->getTerminator();
  if (auto *Switch = dyn_cast<SwitchInst>(End)) {
    if (ConstantInt *Label = Switch->findCaseDest(To))
      addComparison(Known, {CmpInst::ICMP_EQ, Switch->getCondition(), Label});
    return;
  }
  auto *Branch = dyn_cast<BranchInst>(End);
  if (!Branch || From->getUniqueSuccessor())
    return;
  size_t Unreached = Known.Unreached.size();
  addCondition(Known, Branch->getCondition(), Branch->getSuccessor(0) == To);
  // A launch in which a loop is empty is not worth a longer condition.
  if (BasicBlock *Next = To->getUniqueSuccessor();
      Next && Loops.isLoopHeader(Next))
    Known.Unreached.resize(Unreached);
}

const BlockFacts &IndexRanges::getFacts(BasicBlock *Block) {
  SmallVector<DomTreeNode *> Missing;
  for (DomTreeNode *Node = Dominators.getNode(Block);
       Node && !Blocks.contains(Node->getBlock()); Node = Node->getIDom())
    Missing.push_back(Node);
  for (DomTreeNode *Node : reverse(Missing)) {
    BlockFacts Known;
    if (Node->getIDom())
      Known = Blocks[Node->getIDom()->getBlock()];
    if (BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      addEdge(Known, From, Node->getBlock());
    keepLast(Known.Facts, MaxFacts);
    keepLast(Known.Unreached, MaxUnreached);
    Blocks.try_emplace(Node->getBlock(), std::move(Known));
  }
  return Blocks[Block];
}

void IndexRanges::defineOperator(SymbolId S, std::vector<Fact> &Facts) {
  const Symbol &Defined = Symbols[S];
  const Polynomial &A = Defined.Operands[0], &B = Defined.Operands[1];
  Polynomial Self = Polynomial::symbol(S);
  auto Add = [&](const Polynomial &Value, ArrayRef<Polynomial> Conditions) {
    if (std::optional<Needs> Provided = proveAll(Conditions, {}))
      Facts.push_back({{Value, *Provided}});
  };
  if (Defined.Kind == Op::Min || Defined.Kind == Op::Max) {
    int Sign = Defined.Kind == Op::Max ? 1 : -1;
    Add((Self - A) * Sign, {});
    Add((Self - B) * Sign, {});
  } else if (Defined.Kind == Op::Rem) {
    // A divisor is never zero.
    Add(B - 1 - Self, {B});
    Add(Self + B - 1, {B});
    Add(Self, {A});
    Add(A - Self, {A});
  } else if (Defined.Kind == Op::Div && Symbols.getLatest(B)) {
    Add(Self, {A, B});
    Add(A - Self, {A, B});
  }
}

void IndexRanges::defineValue(Instruction &I, std::vector<Fact> &Facts) {
  Polynomial Self = getOpaque(&I);
  std::optional<Claim> Equal = getExpanded(&I);
  if (Equal->Value == Self)
    Equal = I.getType()->isIntegerTy(1) ? std::nullopt : getMeaning(I);
  if (Equal) {
    Facts.push_back({{Self - Equal->Value, Equal->Provided}});
    Facts.push_back({{Equal->Value - Self, Equal->Provided}});
  }
  // A mask or an unsigned minimum or remainder lies below a natural operand.
  auto LiesBelow = [&](Value *Operand, int Gap) {
    Claim Limit = getExpanded(Operand);
    if (std::optional<Needs> Sign =
            prove(Limit.Value, getFacts(I.getParent()))) {
      Symbols.add(*Sign, Limit.Provided);
      Facts.push_back({{Self, *Sign}});
      Facts.push_back({{Limit.Value - Gap - Self, *Sign}});
    }
  };
  Value *A = nullptr, *B = nullptr;
  if (match(&I, m_CombineOr(m_And(m_Value(A), m_Value(B)),
                            m_UMin(m_Value(A), m_Value(B))))) {
    LiesBelow(A, 0);
    LiesBelow(B, 0);
  } else if (match(&I, m_URem(m_Value(), m_Value(B)))) {
    LiesBelow(B, 1);
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    defineGeometric(*Phi, Facts);
  }
}

ArrayRef<Fact> IndexRanges::getDefinition(SymbolId S) {
  auto [Found, IsNew] = Definitions.try_emplace(S);
  if (!IsNew)
    return Found->second;
  // A search that comes back to the symbol meanwhile finds no facts.
  std::vector<Fact> Facts;
  Variable Meant = Variables.lookup(S);
  if (!Symbols[S].isVariable()) {
    defineOperator(S, Facts);
  } else if (Meant.Counted) {
    for (const Comparison &Test : getTests(*Meant.Counted))
      if (std::optional<Claim> Limit = limitIterations(*Meant.Counted, Test))
        Facts.push_back({*Limit});
  } else if (auto *I = dyn_cast<Instruction>(Meant.Source)) {
    defineValue(*I, Facts);
  }
  Interval Range = Symbols[S].Range;
  if (Range.Least != -Interval::Infinity)
    Facts.push_back({{Polynomial::symbol(S) - Range.Least}});
  if (Range.Greatest != Interval::Infinity)
    Facts.push_back({{Range.Greatest - Polynomial::symbol(S)}});
  return Found->second = std::move(Facts);
}

ArrayRef<Case> IndexRanges::getCases(SymbolId S) {
  auto [Found, IsNew] = Cases.try_emplace(S);
  if (!IsNew)
    return Found->second;
  std::vector<Case> Result;
  Value *Source = Variables.lookup(S).Source;
  if (auto *Select = dyn_cast_if_present<SelectInst>(Source)) {
    for (bool Truth : {true, false}) {
      Result.push_back({getExact(Select->getOperand(Truth ? 1 : 2))});
      addCondition(Result.back().Known, Select->getCondition(), Truth);
    }
  }
  // On an edge that closes a cycle, a symbol would stand for an older value.
  auto *Phi = dyn_cast_if_present<PHINode>(Source);
  if (Phi && Reducible && !Loops.isLoopHeader(Phi->getParent()) &&
      Phi->getNumIncomingValues() <= MaxCases) {
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      Result.push_back({getExact(Incoming), getFacts(From)});
      addEdge(Result.back().Known, From, Phi->getParent());
    }
  }
  return Found->second = std::move(Result);
}

} // namespace jvm2spirv
