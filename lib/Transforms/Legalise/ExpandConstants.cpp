//===- ExpandConstants.cpp - No constant expressions ----------------------===//
//
// The translator gets some offsets into globals wrong, so they become
// instructions.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace jvm2spirv {

PreservedAnalyses expandConstants(Module &M, ModuleAnalysisManager &,
                                  PassContext &) {
  SmallVector<Constant *> Roots(make_pointer_range(M.globals()));
  // The optimiser also leaves offsets from null, on paths that a check ends.
  for (unsigned Space = 0; Space <= 3; ++Space)
    Roots.push_back(
        ConstantPointerNull::get(PointerType::get(M.getContext(), Space)));
  return convertUsersOfConstantsToInstructions(Roots)
             ? PreservedAnalyses::none()
             : PreservedAnalyses::all();
}

} // namespace jvm2spirv
