//===- Entries.cpp - Entries for some launches only -----------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/Symbols.h"
#include "jvm2spirv/IR/Kernel.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace jvm2spirv {

static void addCondition(Function &Kernel, LaunchExpr Condition) {
  Entry Described = getEntry(Kernel);
  Described.When = both(std::move(Described.When), std::move(Condition));
  setEntry(Kernel, Described);
}

void splitEntry(Function &Kernel, LaunchExpr Condition, StringRef Suffix) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&Kernel, Map);
  Copy->removeFromParent();
  Kernel.getParent()->getFunctionList().insertAfter(Kernel.getIterator(), Copy);
  Copy->takeName(&Kernel);
  Kernel.setName(Copy->getName() + "_" + Suffix);
  addCondition(Kernel, std::move(Condition));
}

void restrictEntry(Function &Kernel, std::optional<LaunchExpr> Condition) {
  if (!Condition)
    return;
  if (getEntry(Kernel).When)
    addCondition(Kernel, std::move(*Condition));
  else
    splitEntry(Kernel, std::move(*Condition), "fast");
}

} // namespace jvm2spirv
