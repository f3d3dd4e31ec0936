//===- Conditions.h - Takes a branch's condition apart ----------*- C++ -*-===//

#ifndef JVM2SPIRV_ANALYSIS_CONDITIONS_H
#define JVM2SPIRV_ANALYSIS_CONDITIONS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"
#include <optional>

namespace jvm2spirv {

/// `Left Predicate Right`, on scalar integers.
struct Comparison {
  llvm::CmpInst::Predicate Predicate;
  llvm::Value *Left, *Right;

  Comparison swapped() const {
    return {llvm::CmpInst::getSwappedPredicate(Predicate), Right, Left};
  }
  /// The same, with no "greater" predicate.
  Comparison ascending() const;
};

/// The comparison that holds when \p Condition has the value \p Truth.
std::optional<Comparison> asComparison(llvm::Value *Condition, bool Truth);

/// Visits the parts that must each have their value for \p Condition to have
/// the value \p Truth. Returns false if there were too many to visit all.
bool forEachConjunct(llvm::Value *Condition, bool Truth,
                     llvm::function_ref<void(llvm::Value *, bool)> Visit);

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_CONDITIONS_H
