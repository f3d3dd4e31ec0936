//===- LegaliseControlFlow.cpp - Control flow for SPIR-V ------------------===//
//
// SPIR-V leaves irreducible loops to the driver, lets a phi name a predecessor
// only once, and wants each block after its dominators. PoCL deletes a branch
// to `unreachable`, and the condition with it.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace jvm2spirv {

static void makeReducible(Function &F, FunctionAnalysisManager &Analyses) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  if (!containsIrreducibleCFG<const BasicBlock *>(
          Order, Analyses.getResult<LoopAnalysis>(F)))
    return;
  LowerSwitchPass().run(F, Analyses);
  Analyses.invalidate(F, PreservedAnalyses::none());
  FixIrreduciblePass().run(F, Analyses);
}

/// Any case will do as a default that is never taken.
static void coverDefault(SwitchInst &Switch) {
  if (!Switch.defaultDestUndefined() || Switch.getNumCases() == 0)
    return;
  Switch.getDefaultDest()->removePredecessor(Switch.getParent());
  Switch.setDefaultDest(Switch.case_begin()->getCaseSuccessor());
  Switch.removeCase(Switch.case_begin());
}

/// Gathers the edges that share a target with phis in a block between.
static void separateEdges(BasicBlock &B) {
  SmallVector<BasicBlock *> Targets(successors(&B));
  for (BasicBlock *Target : Targets)
    if (isa<PHINode>(Target->front()) && count(successors(&B), Target) > 1) {
      auto *Between =
          BasicBlock::Create(B.getContext(), "cases", B.getParent(), Target);
      BranchInst::Create(Target, Between);
      B.getTerminator()->replaceSuccessorWith(Target, Between);
      for (PHINode &Phi : Target->phis()) {
        Phi.addIncoming(Phi.getIncomingValueForBlock(&B), Between);
        Phi.removeIncomingValueIf(
            [&](unsigned I) { return Phi.getIncomingBlock(I) == &B; });
      }
    }
}

PreservedAnalyses legaliseControlFlow(Function &F,
                                      FunctionAnalysisManager &Analyses,
                                      PassContext &) {
  for (BasicBlock &B : F)
    if (auto *Switch = dyn_cast<SwitchInst>(B.getTerminator()))
      coverDefault(*Switch);
  removeUnreachableBlocks(F);
  Analyses.invalidate(F, PreservedAnalyses::none());
  makeReducible(F, Analyses);

  for (BasicBlock &B : F) {
    separateEdges(B);
    if (isa<UnreachableInst>(B.getTerminator()))
      ReplaceInstWithInst(B.getTerminator(),
                          ReturnInst::Create(F.getContext()));
  }
  EliminateUnreachableBlocks(F);
  for (BasicBlock *B : ReversePostOrderTraversal<Function *>(&F))
    if (B != &F.back())
      B->moveAfter(&F.back());
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
