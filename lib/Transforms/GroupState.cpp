//===- GroupState.cpp - What a group needs to stop together ---------------===//

#include "GroupState.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace jvm2spirv;

/// Of the signals. Intel's CPU runtime would split them into two variables, and
/// then let all groups share one of those.
static constexpr bool IsVolatile = true;

static bool outlivesBlock(const Instruction &I) {
  return !isa<AllocaInst>(I) && any_of(I.users(), [&](const User *U) {
    return isa<PHINode>(U) ||
           cast<Instruction>(U)->getParent() != I.getParent();
  });
}

template <typename Predicate>
static SmallVector<Instruction *> collect(Function &F, Predicate Accepts) {
  return SmallVector<Instruction *>(
      make_pointer_range(make_filter_range(instructions(F), Accepts)));
}

GroupState::GroupState(Function &F) : F(F) {
  for (Instruction *I : collect(F, outlivesBlock))
    Slots.push_back(DemoteRegToStack(*I));
  for (Instruction *I : collect(F, IsaPred<PHINode>))
    if (AllocaInst *Slot = DemotePHIToStack(cast<PHINode>(I)))
      Slots.push_back(Slot);

  Epoch = createVariable("epoch");
  Type *Words = ArrayType::get(Type::getInt32Ty(F.getContext()), 2);
  Signals = new GlobalVariable(
      *F.getParent(), Words, false, GlobalValue::InternalLinkage,
      UndefValue::get(Words), F.getName() + ".signals", nullptr,
      GlobalValue::NotThreadLocal, getAddressSpaceNumber(AddressSpace::Local));
  Signals->setAlignment(Align(4));
}

GroupState::~GroupState() {
  removeUnreachableBlocks(F);
  DominatorTree Tree(F);
  PromoteMemToReg(Slots, Tree);
}

BasicBlock *GroupState::initialise() {
  BasicBlock &Start = F.getEntryBlock();
  BasicBlock *Rest = Start.splitBasicBlock(Start.begin(), "start");
  for (Instruction &I : make_early_inc_range(*Rest))
    if (isa<AllocaInst>(I))
      I.moveBefore(Start.getTerminator());
  IRBuilder<> Builder(Start.getTerminator());
  for (Signal S : {Failed, Running})
    Builder.CreateStore(Builder.getInt32(0), getAddress(Builder, S),
                        IsVolatile);
  // Epochs are odd, so that none is the cleared value.
  Builder.CreateStore(Builder.getInt32(1), Epoch);
  createOperation(Builder, Operation::Barrier, Builder.getInt32(LocalFence));
  return Rest;
}

Value *GroupState::createVariable(const Twine &Name) {
  IRBuilder<> Builder(&F.getEntryBlock().front());
  return Slots.emplace_back(
      Builder.CreateAlloca(Builder.getInt32Ty(), nullptr, Name));
}

Value *GroupState::getAddress(IRBuilderBase &Builder, Signal S) {
  return Builder.CreateConstInBoundsGEP2_64(Signals->getValueType(), Signals, 0,
                                            S);
}

void GroupState::send(IRBuilderBase &Builder, Signal S) {
  Builder.CreateStore(Builder.CreateLoad(Builder.getInt32Ty(), Epoch),
                      getAddress(Builder, S), IsVolatile);
}

Value *GroupState::wasSent(IRBuilderBase &Builder, Signal S) {
  Type *Int = Builder.getInt32Ty();
  Value *Now = Builder.CreateLoad(Int, Epoch);
  Value *Sent = Builder.CreateLoad(Int, getAddress(Builder, S), IsVolatile);
  if (S == Failed)
    return Builder.CreateICmpEQ(Sent, Now, "stopped");
  // The word may already hold the next epoch, whose sender saw this one.
  return Builder.CreateIsNotNeg(Builder.CreateSub(Sent, Now), "running");
}

void GroupState::nextEpoch(IRBuilderBase &Builder) {
  Value *Now = Builder.CreateLoad(Builder.getInt32Ty(), Epoch);
  Builder.CreateStore(Builder.CreateAdd(Now, Builder.getInt32(2)), Epoch);
}
