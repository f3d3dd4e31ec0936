//===- LowerChecks.cpp - Checks become branches ---------------------------===//
//
// A work-item that fails a check goes to one block, where it competes for the
// failure record, and then returns. That return is marked, for StopGroups and
// PollFailure to make it safe among barriers.
//
//===----------------------------------------------------------------------===//

#include "Records.h"
#include "Specialise/Entries.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace jvm2spirv {

/// The operands of a check before its words: the condition and the site.
static constexpr unsigned FirstWord = 2;
/// The longs of the failure record before its words: the site and three ids.
static constexpr unsigned HeaderLongs = 2;

/// The ids that a check names itself.
static ArrayRef<Use> getOwnIds(const CallInst &Check) {
  std::optional<OperandBundleUse> Item = Check.getOperandBundle(ItemBundle);
  return Item ? Item->Inputs : ArrayRef<Use>();
}

static void writeIds(IRBuilderBase &Builder, ArrayRef<Value *> Own,
                     Value *Status) {
  for (unsigned Dimension : {0U, 1U, 2U}) {
    Value *Id = Dimension < Own.size()
                    ? Own[Dimension]
                    : createOperation(Builder, Operation::GlobalId,
                                      Builder.getInt32(Dimension));
    storeElement(Builder, Id, Status, 1 + Dimension);
  }
}

/// Makes the block that records a failure. Its phis take the site plus 1, the
/// ids that checks name, and then the words.
static BasicBlock *createRecorder(Function &F, size_t IdCount,
                                  unsigned WordCount) {
  LLVMContext &Context = F.getContext();
  auto *Claim = BasicBlock::Create(Context, "claim", &F);
  auto *Record = BasicBlock::Create(Context, "record", &F);
  auto *Leave = BasicBlock::Create(Context, "leave", &F);
  Value *Status = findArgument(F, ArgumentKind::Status);

  IRBuilder<> Builder(Claim);
  Value *Site = Builder.CreatePHI(Builder.getInt32Ty(), 0, "site");
  SmallVector<Value *> Ids, Words;
  for (size_t I = 0; I < IdCount; ++I)
    Ids.push_back(Builder.CreatePHI(Builder.getInt32Ty(), 0, "item"));
  for (unsigned I = 0; I < WordCount; ++I)
    Words.push_back(Builder.CreatePHI(Builder.getInt64Ty(), 0, "word"));
  Value *Swap = Builder.CreateAtomicCmpXchg(Status, Builder.getInt32(0), Site,
                                            Align(4), AtomicOrdering::Monotonic,
                                            AtomicOrdering::Monotonic);
  Builder.CreateCondBr(Builder.CreateExtractValue(Swap, 1, "first"), Record,
                       Leave);

  Builder.SetInsertPoint(Record);
  writeIds(Builder, Ids, Status);
  for (auto [Index, Word] : enumerate(Words))
    storeElement(Builder, Word, Status, HeaderLongs + Index);
  Builder.CreateBr(Leave);

  Builder.SetInsertPoint(Leave);
  Builder.CreateRetVoid()->setMetadata(FailedMetadata,
                                       MDNode::get(Context, {}));
  return Claim;
}

static void lowerCheck(CallInst &Check, BasicBlock &Recorder) {
  LLVMContext &Context = Check.getContext();
  BasicBlock *Before = Check.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Check, "checked");
  auto *Failed =
      BasicBlock::Create(Context, "failed", Before->getParent(), &Recorder);
  Before->getTerminator()->eraseFromParent();

  IRBuilder<> Builder(Before);
  Builder.SetCurrentDebugLocation(Check.getDebugLoc());
  Builder.CreateCondBr(Check.getArgOperand(0), After, Failed,
                       MDBuilder(Context).createLikelyBranchWeights());

  Builder.SetInsertPoint(Failed);
  SmallVector<Value *> Values = {
      Builder.CreateAdd(Check.getArgOperand(1), Builder.getInt32(1))};
  append_range(Values, getOwnIds(Check));
  for (Value *Operand : drop_begin(Check.args(), FirstWord))
    Values.push_back(createWord(Builder, Operand));
  for (auto [Index, Phi] : enumerate(Recorder.phis()))
    Phi.addIncoming(Index < Values.size() ? Values[Index] : Builder.getInt64(0),
                    Failed);
  Builder.CreateBr(&Recorder);
  Check.eraseFromParent();
}

PreservedAnalyses lowerChecks(Function &F, FunctionAnalysisManager &,
                              PassContext &) {
  F.setDoesNotThrow();
  SmallVector<CallInst *> Checks = findOperations(F, Operation::Check);
  if (Checks.empty())
    return PreservedAnalyses::none();
  unsigned WordCount = 0;
  for (const CallInst *Check : Checks)
    WordCount = std::max(WordCount, Check->arg_size() - FirstWord);
  BasicBlock *Recorder =
      createRecorder(F, getOwnIds(*Checks.front()).size(), WordCount);
  // Backwards, each split moves few instructions.
  for (CallInst *Check : reverse(Checks))
    lowerCheck(*Check, *Recorder);
  // This also folds the branch of a throw, which no longer returns normally.
  removeUnreachableBlocks(F);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
