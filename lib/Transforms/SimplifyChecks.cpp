//===- SimplifyChecks.cpp - Checks whose outcome is known -----------------===//
//
// Erases a check that must hold: its condition is true, an earlier check had
// the same one, or the loops and branches around it imply it. Ends the kernel
// after a check that cannot hold.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

static bool repeatsEarlierCheck(CallInst &Check, const DominatorTree &Tree) {
  Value *Holds = Check.getArgOperand(0);
  return isa<Instruction, llvm::Argument>(Holds) &&
         any_of(Holds->uses(), [&](const Use &U) {
           return U.getOperandNo() == 0 &&
                  getOperation(U.getUser()) == Operation::Check &&
                  Tree.dominates(cast<Instruction>(U.getUser()), &Check);
         });
}

static bool isImplied(CallInst &Check, ScalarEvolution &Evolution) {
  auto *Compare = dyn_cast<ICmpInst>(Check.getArgOperand(0));
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy())
    return false;
  const SCEV *Left = Evolution.getSCEV(Compare->getOperand(0));
  const SCEV *Right = Evolution.getSCEV(Compare->getOperand(1));
  auto IsKnown = [&](CmpInst::Predicate Predicate, const SCEV *Other) {
    return Evolution.isKnownPredicateAt(Predicate, Left, Other, &Check);
  };
  // Java's loops compare with sign, and an index check without.
  return IsKnown(Compare->getPredicate(), Right) ||
         (Compare->getPredicate() == CmpInst::ICMP_ULT &&
          IsKnown(CmpInst::ICMP_SLT, Right) &&
          IsKnown(CmpInst::ICMP_SGE, Evolution.getZero(Left->getType())));
}

static void eraseThoseThatHold(Function &F, FunctionAnalysisManager &Analyses,
                               unsigned OptLevel) {
  auto &Tree = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  // For each loop, ScalarEvolution goes through the guards of all before it.
  static constexpr size_t MaxLoops = 24;
  bool Infers =
      OptLevel >= 2 &&
      Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder().size() <=
          MaxLoops;
  for (CallInst *Check : findOperations(F, Operation::Check))
    if (match(Check->getArgOperand(0), m_One()) ||
        repeatsEarlierCheck(*Check, Tree) ||
        (Infers && isImplied(*Check, Evolution)))
      Check->eraseFromParent();
}

static void returnAfterThoseThatFail(Function &F) {
  for (CallInst *Check : findOperations(F, Operation::Check)) {
    Instruction *Next = Check->getNextNode();
    if (!match(Check->getArgOperand(0), m_Zero()) || isa<ReturnInst>(Next))
      continue;
    Check->getParent()->splitBasicBlock(Next);
    ReplaceInstWithInst(Check->getNextNode(),
                        ReturnInst::Create(F.getContext()));
  }
  removeUnreachableBlocks(F);
}

PreservedAnalyses simplifyChecks(Function &F, FunctionAnalysisManager &Analyses,
                                 PassContext &Context) {
  eraseThoseThatHold(F, Analyses, Context.Options.OptLevel);
  returnAfterThoseThatFail(F);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
