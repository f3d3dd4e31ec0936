//===- VersionLoops.cpp - Tests a loop's indices once, before it ----------===//
//
// Where a loop's bounds come from memory, as a sparse row's do, the host cannot
// prove its checks, but the work-item can. It then runs a copy of the loop that
// lacks them. If the test fails it runs the original, and so fails where and
// when Java would.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/Conditions.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace jvm2spirv {

/// How many instructions the copies of a kernel's loops may add.
static constexpr unsigned Budget = 300;

namespace {

/// Builds, in a loop's preheader, tests that its checks hold throughout.
class LoopTester {
public:
  LoopTester(Loop &L, ScalarEvolution &Evolution)
      : L(L), Evolution(Evolution),
        Expander(Evolution, L.getHeader()->getDataLayout(), "range"),
        Builder(L.getLoopPreheader()->getTerminator()) {}

  /// Gives null if there is no such test.
  Value *test(Value *Condition);

private:
  bool canExpand(const SCEV *S) const {
    return !isa<SCEVCouldNotCompute>(S) &&
           Expander.isSafeToExpandAt(S, &*Builder.GetInsertPoint());
  }
  Value *expand(const SCEV *S) {
    return Expander.expandCodeFor(S, nullptr, Builder.GetInsertPoint());
  }

  Loop &L;
  ScalarEvolution &Evolution;
  SCEVExpander Expander;
  IRBuilder<> Builder;
};

} // namespace

Value *LoopTester::test(Value *Condition) {
  if (L.isLoopInvariant(Condition))
    return isa<Constant>(Condition) ? nullptr : Condition;
  std::optional<Comparison> Check = asComparison(Condition, true);
  if (!Check)
    return nullptr;
  auto [Predicate, Index, Length] = Check->ascending();
  if (Predicate != CmpInst::ICMP_ULT || !Index->getType()->isIntegerTy(32) ||
      !L.isLoopInvariant(Length))
    return nullptr;
  const auto *Counter = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Index));
  const SCEV *Rounds = Evolution.getSymbolicMaxBackedgeTakenCount(&L);
  if (!Counter || Counter->getLoop() != &L || !Counter->isAffine() ||
      !canExpand(Rounds) || Rounds->getType()->getScalarSizeInBits() > 32 ||
      !all_of(Counter->operands(), [&](const SCEV *S) { return canExpand(S); }))
    return nullptr;

  // On 64 bits nothing wraps, so every index lies between these two.
  Type *Wide = Builder.getInt64Ty();
  Value *First = expand(Counter->getStart());
  Value *Step = Builder.CreateSExt(expand(Counter->getOperand(1)), Wide);
  Value *Distance =
      Builder.CreateMul(Step, Builder.CreateZExt(expand(Rounds), Wide));
  Value *Last = Builder.CreateAdd(Builder.CreateZExt(First, Wide), Distance);
  Value *FirstFits = Builder.CreateICmpULT(First, Length);
  return Builder.CreateAnd(
      FirstFits, Builder.CreateICmpULT(Last, Builder.CreateZExt(Length, Wide)));
}

/// Gives the loop a copy that runs unless \p Safe holds.
static void addCheckedCopy(Loop &L, Value *Safe, DominatorTree &Dominators,
                           LoopInfo &Loops) {
  BasicBlock *Test = L.getLoopPreheader();
  BasicBlock *Preheader = SplitBlock(Test, Test->getTerminator(), &Dominators,
                                     &Loops, nullptr, "unchecked");
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  cloneLoopWithPreheader(Preheader, Test, &L, Map, ".checked", &Loops,
                         &Dominators, Copies);
  remapInstructionsInBlocks(Copies, Map);
  MDNode *Empty = MDNode::get(Test->getContext(), {});
  for (BasicBlock *Copy : Copies)
    for (Instruction &I : *Copy)
      if (getOperation(&I) == Operation::Check)
        I.setMetadata(SpareMetadata, Empty);
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    for (PHINode &Phi : Exit->phis()) {
      for (unsigned I = 0, Count = Phi.getNumIncomingValues(); I != Count;
           ++I) {
        Value *Copy = Map.lookup(Phi.getIncomingValue(I));
        Phi.addIncoming(Copy ? Copy : Phi.getIncomingValue(I),
                        cast<BasicBlock>(Map[Phi.getIncomingBlock(I)]));
      }
    }
  }
  ReplaceInstWithInst(Test->getTerminator(),
                      BranchInst::Create(Preheader, Copies.front(), Safe));
  Dominators.recalculate(*Test->getParent());
}

/// Returns whether it made a copy.
static bool version(Loop &L, ScalarEvolution &Evolution,
                    DominatorTree &Dominators, LoopInfo &Loops) {
  simplifyLoop(&L, &Dominators, &Loops, &Evolution, nullptr, nullptr, false);
  if (!L.isLoopSimplifyForm() || !L.isInnermost())
    return false;
  formLCSSA(L, Dominators, &Loops, &Evolution);
  SmallVector<Instruction *> Proved;
  SmallVector<Value *> Tests;
  LoopTester Tester(L, Evolution);
  for (BasicBlock *Block : L.blocks()) {
    for (Instruction &I : *Block) {
      if (getOperation(&I) != Operation::Check)
        continue;
      if (Value *Test = Tester.test(I.getOperand(0))) {
        Proved.push_back(&I);
        Tests.push_back(Test);
      }
    }
  }
  if (Proved.empty())
    return false;
  // The loop might have ended before it used a value that is poison.
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Safe = Builder.CreateFreeze(Builder.CreateAnd(Tests), "in.range");
  addCheckedCopy(L, Safe, Dominators, Loops);
  for (Instruction *Check : Proved)
    Check->eraseFromParent();
  Evolution.forgetAllLoops();
  return true;
}

/// Work-items that wait for each other must run the same copy of a loop.
static unsigned getCopyCost(const Loop &L) {
  unsigned Size = 0;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      Size +=
          isa<CallInst>(I) && cast<CallInst>(I).isConvergent() ? Budget + 1 : 1;
  return Size;
}

PreservedAnalyses versionLoops(Function &F, FunctionAnalysisManager &Analyses,
                               PassContext &) {
  if (&F != getKernels(*F.getParent()).front() ||
      findOperations(F, Operation::Check).empty())
    return PreservedAnalyses::all();
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  unsigned Left = Budget;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost())
      if (unsigned Cost = getCopyCost(*L);
          Cost <= Left && version(*L, Evolution, Dominators, Loops))
        Left -= Cost;
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
