//===- FinishInterface.cpp - One parameter list for all entries -----------===//
//
// Drops the parameters that no entry uses and no launch expression names, says
// of each buffer what any entry does with it, and of each entry whether it can
// fail, whether its arguments foretell its time, and how much stack it needs.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace jvm2spirv {

static void collectNames(const LaunchExpr &Expr, StringSet<> &Names) {
  if (Expr.Kind == LaunchExpr::Op::Argument)
    Names.insert(Expr.Name);
  for (const LaunchExpr &Operand : Expr.Operands)
    collectNames(Operand, Names);
}

/// Describes each parameter for all kernels, and adds those in use to \p Kept.
static std::vector<Argument> mergeDescriptions(ArrayRef<Function *> Kernels,
                                               StringSet<> &Kept) {
  std::vector<Argument> Merged(Kernels.front()->arg_size());
  for (Function *Kernel : Kernels)
    for (auto [Parameter, Result] : zip(Kernel->args(), Merged)) {
      Argument Own = getDescription(Parameter).value_or(Argument());
      Own.Reads |= Result.Reads;
      Own.Writes |= Result.Writes;
      Result = std::move(Own);
      if (Parameter.use_empty())
        continue;
      Kept.insert(Result.Name);
      if (Result.Size)
        collectNames(*Result.Size, Kept);
    }
  return Merged;
}

static bool loopsOnData(Function &Kernel) {
  LoopInfo Loops((DominatorTree(Kernel)));
  SetVector<const Value *> Deciding;
  for (const BasicBlock &Block : Kernel)
    if (const Loop *L = Loops.getLoopFor(&Block); L && L->isLoopExiting(&Block))
      Deciding.insert(Block.getTerminator());
  for (size_t Next = 0; Next != Deciding.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Deciding[Next]);
    if (Deciding[Next]->getType()->isFPOrFPVectorTy() ||
        (I && I->mayReadFromMemory()))
      return true;
    if (I)
      Deciding.insert(I->value_op_begin(), I->value_op_end());
  }
  return false;
}

static uint64_t privateBytes(const Function &Kernel) {
  uint64_t Bytes = 0;
  for (const Instruction &I : instructions(Kernel))
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Bytes += Slot->getAllocationSize(Kernel.getDataLayout())
                   .value_or(TypeSize::getZero());
  return Bytes;
}

static void finishEntry(Function &Kernel, StringSet<> &Kept) {
  Entry Description = getEntry(Kernel);
  Description.LoopsOnData = loopsOnData(Kernel);
  Description.PrivateBytes = privateBytes(Kernel);
  llvm::Argument *Status = findArgument(Kernel, ArgumentKind::Status);
  Description.CanFail =
      Status && getDescription(*Status).value_or(Argument()).Writes;
  if (Description.When)
    collectNames(*Description.When, Kept);
  erase_if(Description.Footprints,
           [&](const Footprint &F) { return !Kept.contains(F.Argument); });
  for (const Footprint &F : Description.Footprints) {
    collectNames(F.Begin, Kept);
    collectNames(F.End, Kept);
    if (F.Provided)
      collectNames(*F.Provided, Kept);
  }
  setEntry(Kernel, Description);
}

PreservedAnalyses finishInterface(Module &M, ModuleAnalysisManager &,
                                  PassContext &) {
  SmallVector<Function *> Kernels = getKernels(M);
  if (Kernels.empty())
    return PreservedAnalyses::all();
  StringSet<> Kept;
  std::vector<Argument> Merged = mergeDescriptions(Kernels, Kept);
  for (Function *Kernel : Kernels)
    finishEntry(*Kernel, Kept);
  for (Function *Kernel : Kernels) {
    for (auto [Parameter, Description] : zip(Kernel->args(), Merged))
      setDescription(Parameter, Description);
    eraseArguments(*Kernel, [&](const llvm::Argument &Parameter) {
      return !Kept.contains(Merged[Parameter.getArgNo()].Name);
    });
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
