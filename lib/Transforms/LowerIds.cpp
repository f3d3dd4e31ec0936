//===- LowerIds.cpp - The kernel's range, from the device's ---------------===//
//
// The host launches a range in slices, and rounds it up to a group size of its
// choice where the kernel cannot tell. After this pass the id and size
// operations mean the device's own, within one slice.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

/// Computes the kernel's ids and sizes at its start.
class Prologue {
public:
  explicit Prologue(Function &F)
      : Builder(&F.getEntryBlock(),
                F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()),
        Coarsening(getEntry(F).Coarsening),
        IsRoundedUp(!F.hasFnAttribute(ObservesGroupAttribute)) {
    for (unsigned D = 0; D < 3; ++D) {
      Sizes[D] = findArgument(F, ArgumentKind::GlobalSize, D);
      Offsets[D] = findArgument(F, ArgumentKind::GroupOffset, D);
      GlobalIds[D] = createGlobalId(D);
    }
    if (IsRoundedUp)
      returnIfOutside();
  }

  Value *get(Operation Op, unsigned D) {
    switch (Op) {
    case Operation::GlobalId:
      return GlobalIds[D];
    case Operation::GlobalSize:
      return Sizes[D];
    case Operation::GroupId:
      return Builder.CreateAdd(device(Op, D), Offsets[D], "group", true, true);
    case Operation::GroupCount:
      return Builder.CreateUDiv(Sizes[D], device(Operation::LocalSize, D),
                                "groups");
    default:
      return createSliceItem();
    }
  }

private:
  Value *device(Operation Op, unsigned D) {
    return createOperation(Builder, Op, Builder.getInt32(D));
  }

  /// An id past the end of the range may be past the greatest int too.
  Value *createGlobalId(unsigned D) {
    if (!Offsets[D])
      return device(Operation::GlobalId, D);
    Value *Start = Builder.CreateMul(
        Offsets[D], device(Operation::LocalSize, D), "start", true, true);
    return Builder.CreateAdd(device(Operation::GlobalId, D), Start, "id",
                             /*HasNUW=*/true, /*HasNSW=*/!IsRoundedUp);
  }

  Value *createSliceItem() {
    auto Wide = [&](Operation Op, unsigned D) {
      return Builder.CreateZExt(device(Op, D), Builder.getInt64Ty());
    };
    Value *Item = Wide(Operation::GlobalId, 2);
    for (unsigned D : {1U, 0U}) {
      Item = Builder.CreateNUWMul(Item, Wide(Operation::GlobalSize, D));
      Item = Builder.CreateNUWAdd(Item, Wide(Operation::GlobalId, D), "item");
    }
    return Item;
  }

  void returnIfOutside() {
    Value *InRange = nullptr;
    for (unsigned D : {0U, 1U, 2U}) {
      if (!Sizes[D])
        continue;
      Value *Id = GlobalIds[D];
      if (Coarsening[D] != 1)
        Id = Builder.CreateNUWMul(Id, Builder.getInt32(Coarsening[D]));
      Value *Inside = Builder.CreateICmpULT(Id, Sizes[D], "inside");
      InRange = InRange ? Builder.CreateAnd(InRange, Inside) : Inside;
    }
    BasicBlock *Start = Builder.GetInsertBlock();
    BasicBlock *Body = Start->splitBasicBlock(Builder.GetInsertPoint(), "body");
    auto *Outside =
        BasicBlock::Create(Start->getContext(), "outside", Start->getParent());
    ReturnInst::Create(Start->getContext(), Outside);
    ReplaceInstWithInst(Start->getTerminator(),
                        BranchInst::Create(Body, Outside, InRange));
    Builder.SetInsertPoint(Body, Body->begin());
  }

  IRBuilder<> Builder;
  std::array<unsigned, 3> Coarsening;
  bool IsRoundedUp;
  std::array<Value *, 3> Sizes{}, Offsets{}, GlobalIds{};
};

} // namespace

/// The guard splits the entry block, and allocas must stay in the first part.
static void gatherAllocas(BasicBlock &Start) {
  for (Instruction &I : make_early_inc_range(Start))
    if (isa<AllocaInst>(I) && &I != &Start.front())
      I.moveBefore(&Start.front());
}

PreservedAnalyses lowerIds(Function &F, FunctionAnalysisManager &,
                           PassContext &) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (is_contained({Operation::GlobalId, Operation::GlobalSize,
                      Operation::GroupId, Operation::GroupCount,
                      Operation::SliceItem},
                     getOperation(&I)))
      Calls.push_back(cast<CallInst>(&I));

  gatherAllocas(F.getEntryBlock());
  Prologue Ids(F);
  for (CallInst *Call : Calls) {
    unsigned Dimension = Call->arg_empty() ? 0 : getDimension(*Call);
    if (std::optional<Operation> Op = getOperation(Call))
      Call->replaceAllUsesWith(Ids.get(*Op, Dimension));
  }
  for (CallInst *Call : Calls)
    Call->eraseFromParent();
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
