//===- AvoidVectoriser.cpp - Kernels that Intel's vectoriser breaks -------===//
//
// Intel's CPU runtime takes the process with it when it vectorises some large
// kernels, or a loop such as Fibonacci's: one variable takes the old value of
// another, which is computed from the first. It can also mistake by which exit
// a work-item left a loop. It leaves alone a kernel that says that it works on
// vectors. PoCL ignores the hint.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace jvm2spirv {

static constexpr unsigned MostInstructions = 1500;

/// Whether \p Later is computed from \p Earlier, and not only a copy of it.
static bool isComputedFrom(const PHINode &Later, const PHINode &Earlier,
                           const Loop &L) {
  SmallSetVector<const Instruction *, 16> Inputs;
  Inputs.insert(&Later);
  for (size_t I = 0; I < Inputs.size(); ++I)
    for (const Value *Operand : Inputs[I]->operands())
      if (const auto *Input = dyn_cast<Instruction>(Operand);
          Input && L.contains(Input))
        Inputs.insert(Input);
  return Inputs.contains(&Earlier) && !all_of(Inputs, IsaPred<PHINode>);
}

static bool hasSecondOrderRecurrence(const Loop *L) {
  for (const PHINode &Old : L->getHeader()->phis())
    for (const Value *Incoming : Old.incoming_values())
      if (const auto *New = dyn_cast<PHINode>(Incoming);
          New && New != &Old && New->getParent() == Old.getParent() &&
          isComputedFrom(*New, Old, *L))
        return true;
  return false;
}

/// Whether \p B goes straight to claiming the failure record.
static bool fails(const BasicBlock *B) {
  const BasicBlock *Next = B->getUniqueSuccessor();
  return any_of(*B, IsaPred<AtomicCmpXchgInst>) ||
         (Next && any_of(*Next, IsaPred<AtomicCmpXchgInst>));
}

static bool isAtRisk(const Loop *L) {
  SmallVector<BasicBlock *> Exits;
  L->getExitBlocks(Exits);
  erase_if(Exits, fails);
  return Exits.size() > 1 || hasSecondOrderRecurrence(L);
}

PreservedAnalyses avoidVectoriser(Function &F,
                                  FunctionAnalysisManager &Analyses,
                                  PassContext &Context) {
  if (!Context.Options.Device.IsCPU ||
      (F.getInstructionCount() <= MostInstructions &&
       none_of(Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
               isAtRisk)))
    return PreservedAnalyses::all();
  IRBuilder<> Builder(F.getContext());
  Constant *Vector =
      UndefValue::get(FixedVectorType::get(Builder.getFloatTy(), 4));
  Constant *IsSigned = Builder.getInt32(0);
  F.setMetadata(
      "vec_type_hint",
      MDNode::get(F.getContext(), {ConstantAsMetadata::get(Vector),
                                   ConstantAsMetadata::get(IsSigned)}));
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
