//===- VersionLoops.cpp - Tests a loop's indices once, before it ----------===//
//
// Where a loop's bounds come from memory, as a sparse row's do, the host cannot
// prove its checks, but the work-item can. It then runs a copy of the loop that
// lacks them. If the test fails it runs the original, and so fails where and
// when Java would.
//
// In a loop that only reads, a check of an index from memory is put off until
// the loop has ended, so that no branch keeps its loads from overlapping. If
// one did not hold, the work-item runs the original from its start. A CPU
// predicts the branch, and is quicker with it.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/Conditions.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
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
static constexpr size_t MaxAttempts = 24;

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

/// Gives the loop a copy that runs unless \p Safe holds, and returns its start.
static BasicBlock *addCheckedCopy(Loop &L, Value *Safe,
                                  DominatorTree &Dominators, LoopInfo &Loops) {
  BasicBlock *Test = L.getLoopPreheader();
  BasicBlock *Preheader = SplitBlock(Test, Test->getTerminator(), &Dominators,
                                     &Loops, nullptr, "unchecked");
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  cloneLoopWithPreheader(Preheader, Test, &L, Map, ".checked", &Loops,
                         &Dominators, Copies);
  remapInstructionsInBlocks(Copies, Map);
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
  return Copies.front();
}

/// The length, if \p Check holds an index below one that the loop leaves alone.
static Value *getFixedLength(const Instruction &Check, const Loop &L) {
  std::optional<Comparison> Test = asComparison(Check.getOperand(0), true);
  if (!Test)
    return nullptr;
  auto [Predicate, Index, Length] = Test->ascending();
  return Predicate == CmpInst::ICMP_ULT && L.isLoopInvariant(Length) ? Length
                                                                     : nullptr;
}

/// The loop's other checks, and its loads from addresses that come from memory,
/// in order. Empty unless it is safe to run the loop past a check that fails.
static SmallVector<Instruction *> findDeferred(Loop &L,
                                               ArrayRef<Instruction *> Proved,
                                               ScalarEvolution &Evolution) {
  if (L.getNumBlocks() != 1 || !L.getExitBlock() ||
      !Evolution.hasLoopInvariantBackedgeTakenCount(&L))
    return {};
  SmallVector<Instruction *> Deferred;
  // What an earlier iteration left may have been checked there.
  SmallPtrSet<Value *, 16> Loaded, Carried;
  for (Instruction &I : *L.getHeader()) {
    auto Uses = [&](const SmallPtrSetImpl<Value *> &Set) {
      return any_of(I.operands(), [&](Value *V) { return Set.contains(V); });
    };
    if (isa<PHINode>(I) ? !Evolution.isSCEVable(I.getType()) ||
                              !isa<SCEVAddRecExpr>(Evolution.getSCEV(&I))
                        : Uses(Carried))
      Carried.insert(&I);
    if (getOperation(&I) == Operation::Check) {
      if (is_contained(Proved, &I))
        continue;
      if (!Loaded.contains(I.getOperand(0)) || !getFixedLength(I, L))
        return {};
      Deferred.push_back(&I);
    } else if (I.mayHaveSideEffects()) {
      return {};
    } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
      if (Carried.contains(Load) ||
          !isa<llvm::Argument>(getUnderlyingObject(Load->getPointerOperand())))
        return {};
      if (Uses(Loaded) && !Deferred.empty())
        Deferred.push_back(Load);
    }
    if (isa<LoadInst>(I) || Uses(Loaded))
      Loaded.insert(&I);
  }
  return Deferred;
}

/// After a check that fails, loads read the first element of their buffers. At
/// its end the loop then goes to \p Again.
static void deferChecks(Loop &L, ArrayRef<Instruction *> Deferred,
                        BasicBlock &Again, LoopInfo &Loops) {
  BasicBlock *Body = L.getHeader(), *Exit = L.getExitBlock();
  IRBuilder<> Builder(&Body->front());
  PHINode *Earlier = Builder.CreatePHI(Builder.getInt1Ty(), 2, "held");
  Value *Held = nullptr;
  for (Instruction *I : Deferred) {
    Builder.SetInsertPoint(I);
    Value *First = I->getOperand(0);
    if (isa<LoadInst>(I)) {
      I->setOperand(
          0, Builder.CreateSelect(Held, First, getUnderlyingObject(First)));
      continue;
    }
    Held = Held ? Builder.CreateLogicalAnd(Held, First) : First;
    I->eraseFromParent();
  }
  Builder.SetInsertPoint(Body->getTerminator());
  Held = Builder.CreateLogicalAnd(Earlier, Held);
  Earlier->addIncoming(Builder.getTrue(), L.getLoopPreheader());
  Earlier->addIncoming(Held, Body);

  auto *Verdict = BasicBlock::Create(Body->getContext(), "verdict",
                                     Body->getParent(), Exit);
  BranchInst::Create(Exit, &Again, Held, Verdict);
  Body->getTerminator()->replaceSuccessorWith(Exit, Verdict);
  Exit->replacePhiUsesWith(Body, Verdict);
  if (Loop *Outer = L.getParentLoop())
    Outer->addBasicBlockToLoop(Verdict, Loops);
}

/// Returns whether it made a copy.
static bool version(Loop &L, bool MayDefer, ScalarEvolution &Evolution,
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
  SmallVector<Instruction *> Deferred;
  if (MayDefer)
    Deferred = findDeferred(L, Proved, Evolution);
  if (Proved.empty() && Deferred.empty())
    return false;
  // The loop might have ended before it used a value that is poison.
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  for (Instruction *Check : make_filter_range(Deferred, IsaPred<CallInst>))
    Tests.push_back(Builder.CreateIsNotNull(getFixedLength(*Check, L)));
  Value *Safe = Builder.CreateFreeze(Builder.CreateAnd(Tests), "in.range");
  for (Instruction *Check : Proved)
    Check->setMetadata(SpareMetadata, MDNode::get(Check->getContext(), {}));
  BasicBlock *Checked = addCheckedCopy(L, Safe, Dominators, Loops);
  for (Instruction *Check : Proved)
    Check->eraseFromParent();
  if (!Deferred.empty())
    deferChecks(L, Deferred, *Checked, Loops);
  Dominators.recalculate(*Checked->getParent());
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
                               PassContext &Context) {
  if (&F != getKernels(*F.getParent()).front() ||
      findOperations(F, Operation::Check).empty())
    return PreservedAnalyses::all();
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  unsigned Left = Budget;
  SmallVector<Loop *, 4> Candidates = Loops.getLoopsInPreorder();
  erase_if(Candidates, [](const Loop *L) {
    return !L->isInnermost() || none_of(L->blocks(), [](BasicBlock *Block) {
      return any_of(*Block, [](const Instruction &I) {
        return getOperation(&I) == Operation::Check;
      });
    });
  });
  for (Loop *L : ArrayRef(Candidates).take_front(MaxAttempts))
    if (unsigned Cost = getCopyCost(*L);
        Cost <= Left && version(*L, !Context.Options.Device.IsCPU, Evolution,
                                Dominators, Loops))
      Left -= Cost;
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
