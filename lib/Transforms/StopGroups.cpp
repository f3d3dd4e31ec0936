//===- StopGroups.cpp - A failure stops its group at a barrier ------------===//
//
// In OpenCL a work-item cannot return while its group waits at a barrier. So
// one that fails signals the group and jumps to the barrier that the group will
// reach next, after which all return together. None runs on with data that the
// failed one did not write, and no access needs a mask.
//
// Where the next barrier is not known at the check, one more is added before
// the branch that decides it. Where the group is not known to keep together,
// the barriers are merged into one.
//
//===----------------------------------------------------------------------===//

#include "BarrierFlow.h"
#include "CostModel.h"
#include "GroupState.h"
#include "Records.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

/// An edge after which the work-item is sure to fail.
struct FailingEdge {
  BasicBlock *From, *To;
};

struct Plan {
  /// The edges that lead to each barrier, had they not failed.
  MapVector<BasicBlock *, SmallVector<FailingEdge>> EdgesByBarrier;
  /// The blocks that must end with a barrier before that is known of all.
  SetVector<BasicBlock *> NeedBarrier;
};

} // namespace

/// An added barrier can make another necessary, but seldom twice.
static constexpr unsigned MostRounds = 6;
/// Intel's CPU runtime corrupts its heap once barriers, and the joins between
/// them, cut a kernel into about 50 regions.
static constexpr size_t MostBarriersOnCPU = 24;

/// Follows the joins from \p B to a meeting, or as far as they go before a
/// branch between barriers or a barrier loop's header.
static BasicBlock *followJoins(const BarrierFlow &Flow, BasicBlock *B,
                               DenseMap<BasicBlock *, BasicBlock *> &Known) {
  SmallVector<BasicBlock *> Path;
  while (!Known.contains(B)) {
    Path.push_back(B);
    BasicBlock *Join = Flow.getJoin(B);
    if (!Join || (Flow.isBoundary(Join) && !BarrierFlow::isMeeting(Join)))
      Known[B] = B;
    else
      B = Join;
  }
  BasicBlock *End = Known[B];
  for (BasicBlock *Passed : Path)
    Known[Passed] = End;
  return End;
}

static Plan makePlan(const BarrierFlow &Flow) {
  Plan Result;
  DenseMap<BasicBlock *, BasicBlock *> Known;
  for (BasicBlock *From : Flow.liveBlocks())
    for (BasicBlock *To : successors(From)) {
      // If only failure follows a barrier, the whole group returns anyway.
      if (Flow.isLive(To) || BarrierFlow::isBarrier(From))
        continue;
      BasicBlock *End = followJoins(Flow, From, Known);
      if (BarrierFlow::isBarrier(End))
        Result.EdgesByBarrier[End].push_back({From, To});
      else if (!BarrierFlow::isMeeting(End))
        Result.NeedBarrier.insert(End);
    }
  return Result;
}

/// Gives \p Edges their own copy of the failing paths, ending at \p Barrier.
static void divert(ArrayRef<FailingEdge> Edges, BasicBlock &Barrier,
                   GroupState &Group) {
  df_iterator_default_set<BasicBlock *> Seen;
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  for (const FailingEdge &Edge : Edges)
    for (BasicBlock *B : depth_first_ext(Edge.To, Seen))
      Map[B] =
          Copies.emplace_back(CloneBasicBlock(B, Map, "", Barrier.getParent()));
  remapInstructionsInBlocks(Copies, Map);
  for (const FailingEdge &Edge : Edges)
    Edge.From->getTerminator()->replaceSuccessorWith(
        Edge.To, cast<BasicBlock>(Map[Edge.To]));

  for (BasicBlock *Copy : Copies)
    if (Instruction *Return = Copy->getTerminator(); isFailedReturn(Return)) {
      IRBuilder<> Builder(Return);
      Group.send(Builder, GroupState::Failed);
      Builder.CreateBr(&Barrier);
      Return->eraseFromParent();
    }
}

static void returnIfFailed(BasicBlock &Barrier, BasicBlock &Exit,
                           GroupState &Group) {
  Instruction *Jump = Barrier.getTerminator();
  IRBuilder<> Builder(Jump);
  Use &Fences = Barrier.front().getOperandUse(0);
  Fences.set(Builder.CreateOr(Fences, LocalFence));
  Value *Stopped = Group.wasSent(Builder, GroupState::Failed);
  Group.nextEpoch(Builder);
  Builder.CreateCondBr(Stopped, &Exit, Jump->getSuccessor(0));
  Jump->eraseFromParent();
}

static void carryOut(Function &F, const Plan &Planned) {
  if (Planned.EdgesByBarrier.empty())
    return;
  GroupState Group(F);
  auto *Exit = BasicBlock::Create(F.getContext(), "stop", &F);
  ReturnInst::Create(F.getContext(), Exit);
  for (const auto &[Barrier, Edges] : Planned.EdgesByBarrier) {
    divert(Edges, *Barrier, Group);
    returnIfFailed(*Barrier, *Exit, Group);
  }
  Group.initialise();
}

/// Adds a barrier at the end of \p B, and after any check that ends it.
static void addBarrier(const BarrierFlow &Flow, BasicBlock *B) {
  SmallVector<BasicBlock *, 2> Next = Flow.liveSuccessors(B);
  if (Next.size() < succ_size(B))
    B = SplitEdge(B, Next.front());
  IRBuilder<> Builder(B->getTerminator());
  createOperation(Builder, Operation::Barrier, Builder.getInt32(LocalFence));
}

/// The branch at which the group may part for good, or null.
static const Instruction *findParting(const BarrierFlow &Flow) {
  for (BasicBlock *B : Flow.findBranchesThatDependOn(differsWithinGroup))
    if (!Flow.getJoin(B))
      return B->getTerminator();
  return nullptr;
}

static void remarkOnMerging(PassContext &Context, const Instruction &Cause,
                            const Twine &Reason, const Twine &Help) {
  Diagnostic Remark = diagnoseAt(
      Cause.getDebugLoc(), "barriers are slower, because " + Reason, Help);
  if (!is_contained(Context.Remarks, Remark))
    Context.Remarks.push_back(std::move(Remark));
}

PreservedAnalyses stopGroups(Function &F, FunctionAnalysisManager &Analyses,
                             PassContext &Context) {
  if (Context.Options.Device.Format == BinaryFormat::PTX ||
      findOperations(F, Operation::Barrier).empty())
    return PreservedAnalyses::all();
  // A failing edge then has one other edge beside it.
  LowerSwitchPass().run(F, Analyses);

  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    if (SmallVector<CallInst *> Barriers =
            findOperations(F, Operation::Barrier);
        Context.Options.Device.IsCPU && Barriers.size() > MostBarriersOnCPU) {
      remarkOnMerging(Context, *Barriers.back(),
                      "there are over " + Twine(MostBarriersOnCPU) + " of them",
                      "split the kernel, or put the barriers in a loop");
      break;
    }
    BarrierFlow Flow(F);
    if (Flow.hasIrreducibleBarrierLoop())
      break;
    if (const Instruction *Parting = findParting(Flow)) {
      remarkOnMerging(
          Context, *Parting, "this branch around one may differ within a group",
          "branch on the group's id, or keep the barrier outside the branch");
      break;
    }
    Plan Planned = makePlan(Flow);
    if (Planned.NeedBarrier.empty()) {
      carryOut(F, Planned);
      return PreservedAnalyses::none();
    }
    for (BasicBlock *B : Planned.NeedBarrier)
      addBarrier(Flow, B);
  }
  mergeBarriers(F);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
