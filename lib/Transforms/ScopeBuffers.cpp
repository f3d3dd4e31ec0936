//===- ScopeBuffers.cpp - Distinct buffers, despite barriers --------------===//
//
// Distinct buffers never overlap. With a barrier, noalias cannot say so: it
// would let accesses move across the barrier. Alias scopes on the accesses say
// only what is true.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace jvm2spirv {

PreservedAnalyses scopeBuffers(Function &F, FunctionAnalysisManager &,
                               PassContext &) {
  MapVector<const Value *, SmallVector<Instruction *>> Accesses;
  for (Instruction &I : instructions(F))
    if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
      const auto *Buffer = dyn_cast<Argument>(getUnderlyingObject(Pointer));
      if (Buffer && !Buffer->hasNoAliasAttr())
        Accesses[Buffer].push_back(&I);
    }
  if (Accesses.size() < 2)
    return PreservedAnalyses::all();

  LLVMContext &Context = F.getContext();
  MDBuilder Builder(Context);
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain("buffers");
  SmallVector<Metadata *> Scopes;
  for (const Value *Buffer : make_first_range(Accesses))
    Scopes.push_back(
        Builder.createAnonymousAliasScope(Domain, Buffer->getName()));

  for (auto [Scope, Instructions] : zip(Scopes, make_second_range(Accesses))) {
    SmallVector<Metadata *> Others = Scopes;
    erase(Others, Scope);
    for (Instruction *I : Instructions) {
      I->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(Context, Scope));
      I->setMetadata(LLVMContext::MD_noalias, MDNode::get(Context, Others));
    }
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
