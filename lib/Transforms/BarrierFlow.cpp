//===- BarrierFlow.cpp - Control flow from barrier to barrier -------------===//

#include "BarrierFlow.h"
#include "Records.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace jvm2spirv;

static bool isNormalReturn(const Instruction *I) {
  return isa<ReturnInst>(I) && !isFailedReturn(I);
}

static void unifyNormalReturns(Function &F) {
  auto *Exit = BasicBlock::Create(F.getContext(), "exit", &F);
  for (BasicBlock &B : F)
    if (&B != Exit && isNormalReturn(B.getTerminator()))
      ReplaceInstWithInst(B.getTerminator(), BranchInst::Create(Exit));
  ReturnInst::Create(F.getContext(), Exit);
}

static void isolateBarriers(Function &F) {
  for (CallInst *Barrier : findOperations(F, Operation::Barrier)) {
    BasicBlock *Own = Barrier->getParent()->splitBasicBlock(Barrier, "barrier");
    Own->splitBasicBlock(Barrier->getNextNode(), "passed");
  }
}

static void simplifyLoops(Function &F) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  for (Loop *L : SmallVector<Loop *>(Loops.begin(), Loops.end()))
    simplifyLoop(L, &Tree, &Loops, nullptr, nullptr, nullptr, false);
}

BarrierFlow::BarrierFlow(Function &F) : F(F) {
  unifyNormalReturns(F);
  removeUnreachableBlocks(F);
  simplifyLoops(F);
  isolateBarriers(F);
  findBoundaries();
  findLiveBlocks();
  findJoins();
}

bool BarrierFlow::isBarrier(const Block *B) {
  return getOperation(&B->front()) == Operation::Barrier;
}

bool BarrierFlow::isMeeting(const Block *B) {
  return isBarrier(B) || isNormalReturn(B->getTerminator());
}

void BarrierFlow::findBoundaries() {
  CycleInfo Cycles;
  Cycles.compute(F);
  SmallSetVector<Block *, 8> Headers;
  for (Block &B : F) {
    if (!isMeeting(&B))
      continue;
    Boundaries.insert(&B);
    for (const Cycle *C = Cycles.getCycle(&B); C; C = C->getParentCycle()) {
      Irreducible |= !C->isReducible();
      Headers.insert(C->getHeader());
    }
  }
  for (Block *Header : Headers) {
    Header->splitBasicBlock(Header->getFirstNonPHIIt());
    Boundaries.insert(Header);
  }
}

void BarrierFlow::findLiveBlocks() {
  df_iterator_default_set<Block *> Reaching;
  for (Block &B : F)
    if (isMeeting(&B))
      for ([[maybe_unused]] Block *Earlier :
           inverse_depth_first_ext(&B, Reaching))
        ;
  for (Block *B : ReversePostOrderTraversal<Function *>(&F))
    if (Reaching.contains(B))
      Live.insert(B);
}

SmallVector<BasicBlock *, 2> BarrierFlow::liveSuccessors(Block *B) const {
  return SmallVector<Block *, 2>(
      make_filter_range(successors(B), [&](Block *S) { return isLive(S); }));
}

/// Post-dominators by the method of Cooper, Harvey and Kennedy, in the graph
/// whose exits are the boundaries. Null stands for the root above them.
void BarrierFlow::findJoins() {
  SetVector<Block *> Order;
  for (Block *B : Live)
    if (isBoundary(B)) {
      Order.insert(B);
      Joins[B] = nullptr;
    }
  DenseMap<const Block *, size_t> Rank = {{nullptr, 0}};
  for (size_t I = 0; I < Order.size(); ++I) {
    Rank[Order[I]] = I + 1;
    Order.insert(pred_begin(Order[I]), pred_end(Order[I]));
  }

  auto Meet = [&](Block *A, Block *B) {
    while (A != B)
      if (Rank[A] > Rank[B])
        A = Joins[A];
      else
        B = Joins[B];
    return A;
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Block *B : Order) {
      if (isBoundary(B))
        continue;
      std::optional<Block *> Join;
      for (Block *Next : successors(B))
        if (Joins.contains(Next))
          Join = Join ? Meet(*Join, Next) : Next;
      // A block never joins at itself, so that stands for "not yet known".
      Block *&Known = Joins.try_emplace(B, B).first->second;
      Changed |= Known != Join;
      Known = Join.value_or(nullptr);
    }
}

SmallSetVector<BasicBlock *, 8> BarrierFlow::getRegion(Block *B) const {
  SmallSetVector<Block *, 8> Region;
  auto AddSuccessors = [&](Block *From) {
    for (Block *Next : liveSuccessors(From))
      if (Next != getJoin(B))
        Region.insert(Next);
  };
  AddSuccessors(B);
  for (size_t I = 0; I < Region.size(); ++I)
    if (!isBoundary(Region[I]))
      AddSuccessors(Region[I]);
  return Region;
}

SmallVector<BasicBlock *> BarrierFlow::findBranchesThatDependOn(
    function_ref<bool(const Value *)> IsSource) const {
  SetVector<Instruction *> Dependent;
  for (Instruction &I : instructions(F))
    if (IsSource(&I))
      Dependent.insert(&I);
  auto AddPhis = [&](Block *B) {
    for (PHINode &Phi : B->phis())
      Dependent.insert(&Phi);
  };

  SmallVector<Block *> Branches;
  for (size_t Index = 0; Index < Dependent.size(); ++Index) {
    Instruction *I = Dependent[Index];
    for (User *U : I->users())
      Dependent.insert(cast<Instruction>(U));
    Block *B = I->getParent();
    if (!I->isTerminator() || liveSuccessors(B).size() < 2)
      continue;
    Branches.push_back(B);
    for_each(getRegion(B), AddPhis);
    if (Block *Join = getJoin(B))
      AddPhis(Join);
  }
  return Branches;
}
