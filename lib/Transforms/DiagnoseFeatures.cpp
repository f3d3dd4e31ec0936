//===- DiagnoseFeatures.cpp - What the device lacks -----------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace jvm2spirv {

static bool usesDouble(const Instruction &I) {
  auto IsDouble = [](const Value *V) {
    return V->getType()->getScalarType()->isDoubleTy();
  };
  return IsDouble(&I) || any_of(I.operands(), IsDouble);
}

static bool isLongAtomic(const Instruction &I) {
  return I.isAtomic() && I.getAccessType() &&
         I.getAccessType()->getScalarSizeInBits() == 64;
}

/// Reports each source line that has such an instruction, once.
static void diagnose(Function &F, function_ref<bool(const Instruction &)> Needs,
                     StringRef Message, StringRef Help, PassContext &Context) {
  SmallVector<const DILocation *> Places;
  for (Instruction &I : instructions(F))
    if (Needs(I) && !isInstructionTriviallyDead(&I))
      Places.push_back(I.getDebugLoc());
  // What the optimiser merged has no line, and is reported only if alone.
  auto HasLine = [](const DILocation *L) { return L && DebugLoc(L).getLine(); };
  if (any_of(Places, HasLine))
    erase_if(Places, std::not_fn(HasLine));
  for (const DILocation *Place : Places) {
    Diagnostic D = diagnoseAt(Place, Message, Help);
    if (!is_contained(Context.Errors, D))
      Context.Errors.push_back(std::move(D));
  }
}

PreservedAnalyses diagnoseFeatures(Function &F, FunctionAnalysisManager &,
                                   PassContext &Context) {
  const DeviceTraits &Device = Context.Options.Device;
  if (!Device.HasDoubles)
    diagnose(F, usesDouble, "cannot use double: this device has no doubles",
             "use float, with literals such as 0.5f, or choose another device",
             Context);
  if (!Device.HasLongAtomics)
    diagnose(F, isLongAtomic,
             "cannot update a long or double atomically: this device has no "
             "64-bit atomics",
             "use an int or a float, or choose another device", Context);
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
