//===- StripHints.cpp - What only the optimiser needed --------------------===//
//
// Debug locations, loop metadata, lifetime markers, assumptions and our own
// attributes go. The translator mistakes some of them, and a hint not to unroll
// would bind the driver.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace jvm2spirv {

static bool isHint(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->isAssumeLikeIntrinsic() && Call->use_empty();
}

static AttributeMask stringAttributes(AttributeSet Attributes) {
  AttributeMask Mask;
  for (Attribute A : Attributes)
    if (A.isStringAttribute())
      Mask.addAttribute(A);
  return Mask;
}

PreservedAnalyses stripHints(Module &M, ModuleAnalysisManager &,
                             PassContext &) {
  StripDebugInfo(M);
  for (Function &F : M) {
    F.removeFnAttrs(stringAttributes(F.getAttributes().getFnAttrs()));
    for (unsigned I = 0; I < F.arg_size(); ++I)
      F.removeParamAttrs(I,
                         stringAttributes(F.getAttributes().getParamAttrs(I)));
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (isHint(I))
        I.eraseFromParent();
      else
        I.dropUnknownNonDebugMetadata({LLVMContext::MD_alias_scope,
                                       LLVMContext::MD_noalias,
                                       LLVMContext::MD_prof});
    }
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
