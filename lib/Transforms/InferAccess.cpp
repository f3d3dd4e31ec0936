//===- InferAccess.cpp - Which buffers are read and written ---------------===//
//
// The host copies by these flags. A buffer that no work-item writes is also
// readonly and noalias, barriers or not.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace jvm2spirv {

static ModRefInfo accessThrough(const Use &U) {
  const User *Access = U.getUser();
  if (isa<ICmpInst>(Access))
    return ModRefInfo::NoModRef;
  if (isa<LoadInst>(Access))
    return ModRefInfo::Ref;
  if (isa<StoreInst>(Access))
    return ModRefInfo::Mod;
  if (isa<MemIntrinsic>(Access))
    return U.getOperandNo() == 0 ? ModRefInfo::Mod : ModRefInfo::Ref;
  return ModRefInfo::ModRef;
}

static ModRefInfo accessTo(const llvm::Argument &Buffer) {
  ModRefInfo Result = ModRefInfo::NoModRef;
  SmallSetVector<const Value *, 16> Pointers;
  Pointers.insert(&Buffer);
  for (size_t I = 0; I < Pointers.size(); ++I)
    for (const Use &U : Pointers[I]->uses()) {
      if (U.getUser()->getType()->isPointerTy())
        Pointers.insert(U.getUser());
      else
        Result |= accessThrough(U);
    }
  return Result;
}

PreservedAnalyses inferAccess(Function &F, FunctionAnalysisManager &,
                              PassContext &) {
  for (llvm::Argument &Parameter : F.args()) {
    if (!Parameter.getType()->isPointerTy())
      continue;
    std::optional<Argument> Description = getDescription(Parameter);
    if (!Description)
      continue;
    ModRefInfo Access = accessTo(Parameter);
    Description->Reads = isRefSet(Access);
    Description->Writes = isModSet(Access);
    setDescription(Parameter, *Description);
    if (Access == ModRefInfo::Ref) {
      Parameter.addAttr(Attribute::ReadOnly);
      Parameter.addAttr(Attribute::NoAlias);
    }
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
