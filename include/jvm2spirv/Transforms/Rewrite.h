//===- Rewrite.h - Replacing single instructions ----------------*- C++ -*-===//

#ifndef JVM2SPIRV_TRANSFORMS_REWRITE_H
#define JVM2SPIRV_TRANSFORMS_REWRITE_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassManager.h"

namespace jvm2spirv {

/// Replaces each instruction of a class by what \p Expand builds before it,
/// unless that is null. What it builds is not visited.
template <typename Class, typename Expander>
llvm::PreservedAnalyses rewriteEach(llvm::Function &F, Expander Expand) {
  bool Changed = false;
  for (llvm::Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Candidate = llvm::dyn_cast<Class>(&I);
    if (!Candidate)
      continue;
    llvm::IRBuilder<> Builder(&I);
    if (llvm::isa<llvm::FPMathOperator>(I))
      Builder.setFastMathFlags(I.getFastMathFlags());
    llvm::Value *Replacement = Expand(Builder, *Candidate);
    if (!Replacement)
      continue;
    if (!I.use_empty())
      I.replaceAllUsesWith(Replacement);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed ? llvm::PreservedAnalyses::none()
                 : llvm::PreservedAnalyses::all();
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_TRANSFORMS_REWRITE_H
