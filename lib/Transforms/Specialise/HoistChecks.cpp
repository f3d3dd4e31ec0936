//===- HoistChecks.cpp - Checks that the host makes once for a launch -----===//
//
// Makes an entry without the checks that a condition on the launch proves. The
// same condition shows that their indices do not wrap, which lets later passes
// fold constant offsets into addresses.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

class Hoister {
public:
  explicit Hoister(Function &Kernel)
      : Kernel(Kernel), Dominators(Kernel), Loops(Dominators),
        Ranges(Kernel, Dominators, Loops) {}

  void run();

private:
  bool accept(const std::optional<Needs> &);
  void findExactArithmetic();

  Function &Kernel;
  DominatorTree Dominators;
  LoopInfo Loops;
  IndexRanges Ranges;
  Needs Accepted;
  SmallVector<CallInst *> Proved;
  SmallVector<BinaryOperator *> Exact;
};

} // namespace

/// The host evaluates the condition at each launch, so its size has a limit.
bool Hoister::accept(const std::optional<Needs> &More) {
  static constexpr unsigned MaxSize = 1500;
  if (!More)
    return false;
  Needs All = Accepted;
  Ranges.symbols().add(All, *More);
  unsigned Size = 0;
  for (const Polynomial &Need : All) {
    if (!Need.isValid())
      return false;
    Size += Ranges.symbols().getSize(Need);
  }
  if (Size <= MaxSize)
    Accepted = std::move(All);
  return Size <= MaxSize;
}

static bool canWrap(const Instruction &I) {
  return isa<OverflowingBinaryOperator>(I) && isa<BinaryOperator>(I);
}

void Hoister::findExactArithmetic() {
  SmallSetVector<Instruction *, 32> Parts;
  auto AddOperands = [&](User &U) {
    for (Value *Operand : U.operands())
      if (auto *I = dyn_cast<Instruction>(Operand))
        Parts.insert(I);
  };
  for (CallInst *Check : Proved)
    if (auto *Compare = dyn_cast<ICmpInst>(Check->getArgOperand(0)))
      AddOperands(*Compare);
  for (size_t Next = 0; Next != Parts.size(); ++Next) {
    Instruction &I = *Parts[Next];
    // An index may be a hash's remainder, and what makes the hash may wrap.
    if (!canWrap(I) && !isa<SExtInst, ZExtInst, PHINode>(I) &&
        I.getOpcode() != Instruction::Or)
      continue;
    AddOperands(I);
    if (canWrap(I) && !I.hasNoSignedWrap() &&
        accept(Ranges.proveNoWrap(cast<BinaryOperator>(I))))
      Exact.push_back(cast<BinaryOperator>(&I));
  }
}

void Hoister::run() {
  SmallVector<CallInst *> Checks = findOperations(Kernel, Operation::Check);
  // The checks that run most often have the first claim on the budgets.
  stable_sort(Checks, [&](const CallInst *A, const CallInst *B) {
    return Loops.getLoopDepth(A->getParent()) >
           Loops.getLoopDepth(B->getParent());
  });
  for (CallInst *Check : Checks)
    if (accept(Ranges.proveTrue(Check->getArgOperand(0), Check->getParent())))
      Proved.push_back(Check);
  findExactArithmetic();

  restrictEntry(Kernel, Ranges.symbols().toCondition(Accepted));
  for (BinaryOperator *I : Exact)
    I->setHasNoSignedWrap();
  for (CallInst *Check : Proved) {
    Value *Condition = Check->getArgOperand(0);
    Check->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructions(Condition);
  }
}

PreservedAnalyses hoistChecks(Module &M, ModuleAnalysisManager &,
                              PassContext &) {
  Hoister(*getKernels(M).front()).run();
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
