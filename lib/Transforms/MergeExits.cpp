//===- MergeExits.cpp - One branch for a loop's `a && b` ------------------===//
//
// Java tests `k < limit && x * x < 4` with two branches, and rotation would
// leave them at opposite ends of the loop. SimplifyCFG joins them only if the
// second test is tiny, and nothing else uses its parts. In a loop it runs all
// but once anyway, so a longer one costs nothing.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace jvm2spirv {

static constexpr size_t MaxInstructions = 12;

namespace {

/// A branch that either leaves a loop or goes on in it.
struct ExitTest {
  BranchInst *Branch;
  unsigned Staying; ///< The number of that successor.

  BasicBlock *next() const { return Branch->getSuccessor(Staying); }
  BasicBlock *exit() const { return Branch->getSuccessor(1 - Staying); }
  Value *stays(IRBuilderBase &Builder) const {
    return Staying ? Builder.CreateNot(Branch->getCondition())
                   : Branch->getCondition();
  }
};

} // namespace

static std::optional<ExitTest> getExitTest(BasicBlock &Block, const Loop &L) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || !L.isLoopExiting(&Block) || Branch->isUnconditional())
    return std::nullopt;
  return ExitTest{Branch, !L.contains(Branch->getSuccessor(0))};
}

static bool isCheap(const Instruction &I) {
  return I.isTerminator() ||
         (!isa<CallInst, LoadInst>(I) && isSafeToSpeculativelyExecute(&I));
}

/// Makes the header take over the test that follows its own.
static void mergeNextTest(Loop &L, LoopInfo &Loops) {
  BasicBlock *Header = L.getHeader();
  std::optional<ExitTest> First = getExitTest(*Header, L), Second;
  if (!First)
    return;
  BasicBlock *Next = First->next(), *Exit = First->exit();
  if (!Next->getSinglePredecessor() || Next->size() > MaxInstructions ||
      !all_of(*Next, isCheap) || !(Second = getExitTest(*Next, L)) ||
      Second->exit() != Exit || any_of(Exit->phis(), [&](PHINode &Phi) {
        return Phi.getIncomingValueForBlock(Header) !=
               Phi.getIncomingValueForBlock(Next);
      }))
    return;

  IRBuilder<> Builder(Second->Branch);
  Value *Stays = First->stays(Builder);
  Stays = Builder.CreateLogicalAnd(Stays, Second->stays(Builder));
  ReplaceInstWithInst(Second->Branch,
                      BranchInst::Create(Second->next(), Exit, Stays));
  Exit->removePredecessor(Header, /*KeepOneInputPHIs=*/true);
  ReplaceInstWithInst(First->Branch, BranchInst::Create(Next));
  MergeBlockIntoPredecessor(Next, nullptr, &Loops);
}

PreservedAnalyses mergeExits(Function &F, FunctionAnalysisManager &Analyses,
                             PassContext &) {
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost())
      mergeNextTest(*L, Loops);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
