//===- PollFailure.cpp - A failure cannot hang an NVIDIA group ------------===//
//
// There a barrier does not wait for threads that have exited, so one that fails
// just returns. The others go on with what it did not write, which is harmless
// unless it decides how long they loop or which barrier they reach. If it may,
// they read the failure record after each barrier, and return too.
//
//===----------------------------------------------------------------------===//

#include "BarrierFlow.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace jvm2spirv {

/// Whether a value may come from another work-item.
static bool isCommunicated(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(V);
  if (!Load)
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(V) ||
           is_contained({Operation::SubGroupShuffle, Operation::SubGroupBallot},
                        getOperation(V));
  const Value *Object = getUnderlyingObject(Load->getPointerOperand());
  const auto *Buffer = dyn_cast<llvm::Argument>(Object);
  return Buffer ? !Buffer->onlyReadsMemory() : !isa<GlobalVariable>(Object);
}

static bool mayHang(Function &F) {
  BarrierFlow Flow(F);
  return any_of(Flow.findBranchesThatDependOn(isCommunicated),
                [&](BasicBlock *B) {
                  return !Flow.getJoin(B) || Flow.getRegion(B).contains(B);
                });
}

PreservedAnalyses pollFailure(Function &F, FunctionAnalysisManager &,
                              PassContext &Context) {
  SmallVector<CallInst *> Barriers = findOperations(F, Operation::Barrier);
  if (Context.Options.Device.Format != BinaryFormat::PTX || Barriers.empty())
    return PreservedAnalyses::all();
  Value *Status = findArgument(F, ArgumentKind::Status);
  if (!Status || Status->use_empty())
    return PreservedAnalyses::all();
  if (!mayHang(F))
    return PreservedAnalyses::none();

  auto *Exit = BasicBlock::Create(F.getContext(), "stop", &F);
  ReturnInst::Create(F.getContext(), Exit);
  for (CallInst *Barrier : findOperations(F, Operation::Barrier)) {
    IRBuilder<> Builder(Barrier->getNextNode());
    Value *Failed = Builder.CreateIsNotNull(
        Builder.CreateLoad(Builder.getInt32Ty(), Status, /*isVolatile=*/true));
    SplitBlockAndInsertIfThen(Failed, Builder.GetInsertPoint(), true, nullptr,
                              nullptr, nullptr, Exit);
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
