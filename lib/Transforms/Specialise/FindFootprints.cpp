//===- FindFootprints.cpp - Tells the host what it need not copy ----------===//
//
// Only the first entry gets footprints: the general one runs the launches that
// are about to fail.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Analysis/Footprints.h"
#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace jvm2spirv {

static bool isCopiedByElement(const Argument &A) {
  return A.Space != AddressSpace::Local &&
         is_contained({ArgumentKind::Array, ArgumentKind::Column,
                       ArgumentKind::Elements},
                      A.Kind);
}

PreservedAnalyses findFootprints(Module &M, ModuleAnalysisManager &,
                                 PassContext &) {
  Function &Kernel = *getKernels(M).front();
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  IndexRanges Ranges(Kernel, Dominators, Loops);
  Entry Described = getEntry(Kernel);
  Described.Footprints.clear();
  for (llvm::Argument &Parameter : Kernel.args())
    if (std::optional<Argument> A = getDescription(Parameter);
        A && isCopiedByElement(*A))
      if (std::optional<Footprint> Found = findFootprint(Parameter, Ranges))
        Described.Footprints.push_back(std::move(*Found));
  setEntry(Kernel, Described);
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
