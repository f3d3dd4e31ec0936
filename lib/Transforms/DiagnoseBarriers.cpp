//===- DiagnoseBarriers.cpp - Barriers that split a group -----------------===//
//
// Refuses a branch that sends some work-items to a barrier and the others to
// none, where that is certain: the condition depends on the position in the
// group alone, and splits the first group whatever its size, if over one.
//
//===----------------------------------------------------------------------===//

#include "BarrierFlow.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace jvm2spirv {

/// No device has a larger group.
static constexpr unsigned LargestGroup = 8192;
static constexpr unsigned DeepestCondition = 6;

namespace {

/// A work-item of the first group, which extends in one dimension.
struct Position {
  unsigned Dimension, Id, Size;
};

} // namespace

/// The value that a work-item computes, or null if more than its place counts.
static Constant *evaluateAt(Value *V, Position At, unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return dyn_cast<ConstantInt>(V);
  if (std::optional<Operation> Op = getOperation(I)) {
    if (!is_contained(
            {Operation::LocalId, Operation::GlobalId, Operation::LocalSize},
            *Op) ||
        getDimension(cast<CallInst>(*I)) != At.Dimension)
      return nullptr;
    return ConstantInt::get(I->getType(),
                            *Op == Operation::LocalSize ? At.Size : At.Id);
  }
  if (Depth == DeepestCondition ||
      !isa<BinaryOperator, ICmpInst, CastInst, SelectInst>(I))
    return nullptr;
  SmallVector<Constant *> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(evaluateAt(Operand, At, Depth + 1)))
      return nullptr;
  return dyn_cast_or_null<ConstantInt>(
      ConstantFoldInstOperands(I, Operands, I->getDataLayout()));
}

static bool splitsEveryGroup(Value *Condition, unsigned Dimension) {
  for (unsigned Size = 2; Size <= LargestGroup; ++Size) {
    auto At = [&](unsigned Id) {
      return evaluateAt(Condition, {Dimension, Id, Size});
    };
    Constant *First = At(0);
    auto Differs = [&](Constant *Other) { return Other && Other != First; };
    if (!First || (!Differs(At(1)) && !Differs(At(Size - 1))))
      return false;
  }
  return true;
}

/// The barrier that every path from \p B reaches first, or null.
static BasicBlock *findCertainBarrier(const BarrierFlow &Flow, BasicBlock *B) {
  while (B && !BarrierFlow::isMeeting(B))
    B = Flow.isBoundary(B) ? B->getSingleSuccessor() : Flow.getJoin(B);
  return B && BarrierFlow::isBarrier(B) ? B : nullptr;
}

/// The barrier that \p Taken reaches and \p Other skips. A barrier of its own
/// on the other side would match it, as it does among Java's threads.
static BasicBlock *findSkippedBarrier(const BarrierFlow &Flow,
                                      BasicBlock *Taken, BasicBlock *Other) {
  BasicBlock *Barrier = findCertainBarrier(Flow, Taken);
  if (!Barrier)
    return nullptr;
  df_iterator_default_set<BasicBlock *> Later;
  for (BasicBlock *B : depth_first_ext(Barrier, Later))
    if (B == Other)
      return findCertainBarrier(Flow, Other) == Barrier ? nullptr : Barrier;
  for (auto I = df_begin(Other); I != df_end(Other);) {
    if (*I == Barrier || (BarrierFlow::isBarrier(*I) && !Later.contains(*I)))
      return nullptr;
    if (Later.contains(*I) && BarrierFlow::isMeeting(*I))
      I.skipChildren();
    else
      ++I;
  }
  return Barrier;
}

static void diagnoseBranch(const BarrierFlow &Flow, BranchInst &Branch,
                           PassContext &Context) {
  if (none_of(seq(3U), [&](unsigned Dimension) {
        return splitsEveryGroup(Branch.getCondition(), Dimension);
      }))
    return;
  for (unsigned Side : {0U, 1U}) {
    BasicBlock *Barrier = findSkippedBarrier(Flow, Branch.getSuccessor(Side),
                                             Branch.getSuccessor(1 - Side));
    if (!Barrier)
      continue;
    Diagnostic D = diagnoseAt(
        Barrier->front().getDebugLoc(),
        "only part of a group reaches this barrier: the way to it depends on "
        "the work-item's id",
        "move the barrier out of the condition, and do not return before it");
    if (!is_contained(Context.Errors, D))
      Context.Errors.push_back(std::move(D));
    return;
  }
}

PreservedAnalyses diagnoseBarriers(Function &F, FunctionAnalysisManager &,
                                   PassContext &Context) {
  if (findOperations(F, Operation::Barrier).empty())
    return PreservedAnalyses::all();
  BarrierFlow Flow(F);
  for (BasicBlock *B : Flow.liveBlocks())
    if (auto *Branch = dyn_cast<BranchInst>(B->getTerminator()))
      if (Flow.liveSuccessors(B).size() == 2 && !Flow.getJoin(B))
        diagnoseBranch(Flow, *Branch, Context);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
