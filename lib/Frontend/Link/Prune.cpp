//===- Prune.cpp - Plain control flow from the analysis' result -----------===//

#include "Lift/Intrinsics.h"
#include "Link/Link.h"
#include "Link/PointsTo.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static SmallVector<InvokeInst *> getInvokes(Function &F) {
  SmallVector<InvokeInst *> Invokes;
  for (BasicBlock &Block : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
      Invokes.push_back(Invoke);
  return Invokes;
}

void frontend::expandCaughtChecks(Program &P, Function &F) {
  Emitter E(P);
  for (InvokeInst *Check : getInvokes(F)) {
    const ObjectOp *Op = P.getOp(Check);
    if (!Op || Op->Kind != OpKind::Check)
      continue;
    E.SetInsertPoint(Check);
    BasicBlock *Failed = E.createBlock();
    E.CreateCondBr(Check->getArgOperand(0), Check->getNormalDest(), Failed);
    E.LandingPad = Check->getUnwindDest();
    E.LandingPad->replacePhiUsesWith(Check->getParent(), Failed);
    E.SetInsertPoint(Failed);
    E.throwObject(
        makeFailure(E, *Op, SmallVector<Value *>(drop_begin(Check->args()))));
    Check->eraseFromParent();
  }
}

static void removeDeadCode(Program &P, Function &F, const PointsTo &Facts) {
  SmallVector<std::pair<Instruction *, Constant *>> Constants;
  SmallVector<Instruction *> DeadEnds, Passed;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block) {
      bool IsDead = !Facts.reaches(I);
      if (IsDead && &I == &Block.front())
        break;
      // A branch goes nowhere if its condition is about no object at all.
      if (IsDead || (isa<BranchInst, SwitchInst>(I) &&
                     none_of(successors(&I), [&](BasicBlock *To) {
                       return Facts.reaches(Block, *To);
                     }))) {
        DeadEnds.push_back(&I);
        break;
      }
      if (Constant *Known = Facts.constantOf(&I))
        Constants.emplace_back(&I, Known);
      if (P.isOp(&I, OpKind::Check))
        if (Constant *Holds = Facts.constantOf(I.getOperand(0));
            Holds && Holds->isOneValue())
          Passed.push_back(&I);
    }

  for (auto [I, Known] : Constants) {
    I->replaceAllUsesWith(Known);
    if (!I->isTerminator())
      I->eraseFromParent();
  }
  for (Instruction *Check : Passed)
    Check->eraseFromParent();
  for (Instruction *I : DeadEnds)
    changeToUnreachable(I);
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block);
  for (InvokeInst *Invoke : getInvokes(F))
    if (!P.isOp(Invoke, OpKind::Throw))
      changeToCall(Invoke);
  EliminateUnreachableBlocks(F);
}

static void removeLandingPads(Function &F) {
  DenseMap<BasicBlock *, PHINode *> Caught;
  for (InvokeInst *Throw : getInvokes(F)) {
    BasicBlock *Pad = Throw->getUnwindDest();
    PHINode *&Exception = Caught[Pad];
    if (!Exception) {
      LandingPadInst *Landing = Pad->getLandingPadInst();
      Exception = PHINode::Create(Landing->getType(), 1, "", Pad->begin());
      Landing->replaceAllUsesWith(Exception);
      Landing->eraseFromParent();
    }
    Exception->addIncoming(Throw->getArgOperand(0), Throw->getParent());
    Throw->getNormalDest()->removePredecessor(Throw->getParent());
    ReplaceInstWithInst(Throw, BranchInst::Create(Pad));
  }
  EliminateUnreachableBlocks(F);
}

/// A phi that merges nothing would make its object look as if it had escaped.
static void removeTrivialPhis(Function &F) {
  ReversePostOrderTraversal<Function *> Order(&F);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BasicBlock *Block : Order)
      for (PHINode &Phi : make_early_inc_range(Block->phis()))
        if (Value *Only = Phi.hasConstantValue()) {
          Phi.replaceAllUsesWith(Only);
          Phi.eraseFromParent();
          Changed = true;
        }
  // Backwards, each merge would move the instructions of the last one again.
  for (BasicBlock *Block : Order)
    MergeBlockIntoPredecessor(Block);
}

void frontend::prune(Program &P, Function &F, const PointsTo &Facts) {
  removeDeadCode(P, F, Facts);
  removeLandingPads(F);
  removeTrivialPhis(F);
}
