//===- LowerPrints.cpp - Prints become records in a buffer ----------------===//
//
// A print reserves its longs with one atomic add. One that does not fit still
// writes its site if it can, so that the host never reads a stale one.
//
//===----------------------------------------------------------------------===//

#include "Records.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace jvm2spirv {

/// The count of used longs stops near here, so that it cannot wrap around.
static constexpr unsigned CountLimit = 1U << 30;

static void lowerPrint(CallInst &Print, Value *Output) {
  IRBuilder<> Builder(&Print);
  auto ContinueIf = [&](Value *Condition) {
    Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        Condition, Builder.GetInsertPoint(), /*Unreachable=*/false));
  };
  Type *Int = Builder.getInt32Ty();
  Value *Length = Builder.getInt32(Print.arg_size());
  Value *Used = Builder.CreateLoad(Int, Output, /*isVolatile=*/true, "used");
  ContinueIf(Builder.CreateICmpULT(Used, Builder.getInt32(CountLimit)));

  Value *Start = Builder.CreateAtomicRMW(AtomicRMWInst::Add, Output, Length,
                                         Align(4), AtomicOrdering::Monotonic);
  Value *Capacity = Builder.CreateLoad(
      Int, Builder.CreateConstInBoundsGEP1_64(Int, Output, 1), "capacity");
  ContinueIf(Builder.CreateICmpULT(Start, Capacity));

  Type *Long = Builder.getInt64Ty();
  Value *Record = Builder.CreateInBoundsGEP(
      Long, Builder.CreateConstInBoundsGEP1_64(Long, Output, 1),
      Builder.CreateZExt(Start, Long), "record");
  for (auto [Index, Operand] : enumerate(Print.args())) {
    if (Index == 1)
      ContinueIf(
          Builder.CreateICmpULE(Builder.CreateAdd(Start, Length), Capacity));
    storeElement(Builder, createWord(Builder, Operand), Record, Index);
  }
  Print.eraseFromParent();
}

PreservedAnalyses lowerPrints(Function &F, FunctionAnalysisManager &,
                              PassContext &) {
  SmallVector<CallInst *> Prints = findOperations(F, Operation::Print);
  if (Prints.empty())
    return PreservedAnalyses::all();
  Value *Output = findArgument(F, ArgumentKind::Output);
  for (CallInst *Print : Prints)
    lowerPrint(*Print, Output);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
