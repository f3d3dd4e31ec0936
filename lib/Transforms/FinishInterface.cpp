//===- FinishInterface.cpp - One parameter list for all entries -----------===//
//
// Drops the parameters that no entry uses and no launch expression names, says
// of each buffer what any entry does with it, and which entries can fail.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Function.h"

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

static void finishEntry(Function &Kernel, StringSet<> &Kept) {
  Entry Description = getEntry(Kernel);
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
