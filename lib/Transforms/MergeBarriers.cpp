//===- MergeBarriers.cpp - One barrier for any control flow ---------------===//
//
// The kernel becomes a coroutine. Each round, every work-item runs to its next
// barrier, its return or its failure, and the group meets at one real barrier:
//
//   do {
//     switch (resume) { ... }
//     barrier();
//   } while (some work-item is running && none has failed);
//
//===----------------------------------------------------------------------===//

#include "GroupState.h"
#include "Records.h"
#include "jvm2spirv/IR/Operations.h"

using namespace llvm;

void jvm2spirv::mergeBarriers(Function &F) {
  SmallVector<CallInst *> Barriers = findOperations(F, Operation::Barrier);
  for (CallInst *Barrier : Barriers)
    Barrier->getParent()->splitBasicBlock(Barrier, "resume");
  SmallVector<Instruction *> Returns;
  for (BasicBlock &B : F)
    if (isa<ReturnInst>(B.getTerminator()))
      Returns.push_back(B.getTerminator());

  GroupState Group(F);
  Value *Resume = Group.createVariable("resume");
  BasicBlock *Start = Group.initialise();
  auto *Dispatch = BasicBlock::Create(F.getContext(), "dispatch", &F, Start);
  auto *Meet = BasicBlock::Create(F.getContext(), "meet", &F);
  auto *Exit = BasicBlock::Create(F.getContext(), "exit", &F);

  IRBuilder<> Builder(Dispatch);
  // A work-item that is done resumes at 0, which is no case.
  SwitchInst *Switch = Builder.CreateSwitch(
      Builder.CreateLoad(Builder.getInt32Ty(), Resume), Meet);
  auto Suspend = [&](Instruction *Old, BasicBlock *ResumeAt, BasicBlock *Next) {
    ConstantInt *Case =
        Builder.getInt32(ResumeAt ? Switch->getNumCases() + 1 : 0);
    if (ResumeAt)
      Switch->addCase(Case, ResumeAt);
    Builder.SetInsertPoint(Old);
    Builder.CreateStore(Case, Resume);
    Builder.CreateBr(Next);
    Old->eraseFromParent();
  };

  Suspend(F.getEntryBlock().getTerminator(), Start, Dispatch);
  for (CallInst *Barrier : Barriers) {
    BasicBlock *After = Barrier->getParent();
    Instruction *Jump = After->getSinglePredecessor()->getTerminator();
    Barrier->eraseFromParent();
    Builder.SetInsertPoint(Jump);
    Group.send(Builder, GroupState::Running);
    Suspend(Jump, After, Meet);
  }
  for (Instruction *Return : Returns) {
    Builder.SetInsertPoint(Return);
    if (isFailedReturn(Return))
      Group.send(Builder, GroupState::Failed);
    Suspend(Return, nullptr, Meet);
  }

  Builder.SetInsertPoint(Meet);
  createOperation(Builder, Operation::Barrier,
                  Builder.getInt32(LocalFence | GlobalFence));
  Value *Sound = Builder.CreateNot(Group.wasSent(Builder, GroupState::Failed));
  Value *GoOn =
      Builder.CreateAnd(Sound, Group.wasSent(Builder, GroupState::Running));
  Group.nextEpoch(Builder);
  Builder.CreateCondBr(GoOn, Dispatch, Exit);
  ReturnInst::Create(F.getContext(), Exit);
}
