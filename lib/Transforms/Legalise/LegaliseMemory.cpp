//===- LegaliseMemory.cpp - Arrays, copies and fills ----------------------===//
//
// SPIR-V has no empty array and no alloca with a count, and the translator
// mistakes some forms of memset and memcpy. Those become loops.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace jvm2spirv {

static void legaliseAlloca(AllocaInst &Alloca) {
  Type *Ty = Alloca.getAllocatedType();
  auto *Count = dyn_cast<ConstantInt>(Alloca.getArraySize());
  if (Count && !Count->isOne()) {
    Ty = ArrayType::get(Ty, Count->getZExtValue());
    Alloca.setOperand(0, ConstantInt::get(Count->getType(), 1));
  }
  Alloca.setAllocatedType(Ty->isEmptyTy() ? Type::getInt8Ty(Ty->getContext())
                                          : Ty);
}

static void legaliseGlobal(GlobalVariable &Empty) {
  Type *Byte = Type::getInt8Ty(Empty.getContext());
  auto *Filled = new GlobalVariable(
      *Empty.getParent(), Byte, Empty.isConstant(), Empty.getLinkage(),
      Constant::getNullValue(Byte), "", &Empty, Empty.getThreadLocalMode(),
      Empty.getAddressSpace());
  Filled->takeName(&Empty);
  Empty.replaceAllUsesWith(Filled);
  Empty.eraseFromParent();
}

/// An offset into an empty array is the same offset into its elements.
static void legaliseOffset(GetElementPtrInst &Offset) {
  auto *Array = dyn_cast<ArrayType>(Offset.getSourceElementType());
  if (!Array || Array->getNumElements() != 0)
    return;
  SmallVector<Value *> Indices(drop_begin(Offset.indices()));
  Offset.replaceAllUsesWith(GetElementPtrInst::Create(
      Array->getElementType(), Offset.getPointerOperand(), Indices, "",
      Offset.getIterator()));
  Offset.eraseFromParent();
}

static void expandAsLoop(MemIntrinsic &Call, const TargetTransformInfo &Costs) {
  if (auto *Fill = dyn_cast<MemSetInst>(&Call))
    expandMemSetAsLoop(Fill);
  else if (auto *Copy = dyn_cast<MemCpyInst>(&Call))
    expandMemCpyAsLoop(Copy, Costs);
  else if (!expandMemMoveAsLoop(cast<MemMoveInst>(&Call), Costs))
    return;
  Call.eraseFromParent();
}

PreservedAnalyses legaliseMemory(Module &M, ModuleAnalysisManager &Analyses,
                                 PassContext &Context) {
  for (GlobalVariable &Global : make_early_inc_range(M.globals()))
    if (Global.getValueType()->isEmptyTy())
      legaliseGlobal(Global);

  // NVPTX fills memory well, and with wider stores.
  bool KeepFills = Context.Options.Device.Format == BinaryFormat::PTX;
  auto &Functions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function &F : M)
    for (Instruction *I :
         SmallVector<Instruction *>(make_pointer_range(instructions(F)))) {
      if (auto *Alloca = dyn_cast<AllocaInst>(I))
        legaliseAlloca(*Alloca);
      else if (auto *Offset = dyn_cast<GetElementPtrInst>(I))
        legaliseOffset(*Offset);
      else if (isa<MemTransferInst>(I) || (isa<MemSetInst>(I) && !KeepFills))
        expandAsLoop(cast<MemIntrinsic>(*I),
                     Functions.getResult<TargetIRAnalysis>(F));
    }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
