//===- RemovePoison.cpp - No freeze, so nothing to freeze -----------------===//
//
// The translator drops `freeze`, after which a driver's optimiser may exploit
// the poison that it stopped. So whatever a freeze takes is made defined, and
// undefined constants become zero.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace jvm2spirv {

static void makeDefined(Instruction &I) {
  I.dropPoisonGeneratingAnnotations();
  if (!I.isShift() || isa<Constant>(I.getOperand(1)))
    return;
  Value *Width =
      ConstantInt::get(I.getType(), I.getType()->getScalarSizeInBits());
  I.setOperand(1, IRBuilder<>(&I).CreateURem(I.getOperand(1), Width));
}

static void defineWhatIsFrozen(Function &F) {
  SetVector<Instruction *> Frozen;
  for (Instruction &I : instructions(F))
    if (isa<FreezeInst>(I))
      Frozen.insert(&I);
  for (size_t Index = 0; Index < Frozen.size(); ++Index)
    if (!isa<LoadInst>(Frozen[Index]))
      for (Value *Operand : Frozen[Index]->operands())
        if (auto *Source = dyn_cast<Instruction>(Operand))
          Frozen.insert(Source);
  for (Instruction *I : Frozen)
    makeDefined(*I);
}

PreservedAnalyses removePoison(Function &F, FunctionAnalysisManager &,
                               PassContext &) {
  defineWhatIsFrozen(F);
  rewriteEach<FreezeInst>(F, [](IRBuilderBase &, FreezeInst &Freeze) {
    return Freeze.getOperand(0);
  });
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands()) {
      if (isa<UndefValue>(U))
        U.set(Constant::getNullValue(U->getType()));
      else if (auto *Vector = dyn_cast<ConstantVector>(U))
        U.set(Constant::replaceUndefsWith(
            Vector, Constant::getNullValue(U->getType()->getScalarType())));
    }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
