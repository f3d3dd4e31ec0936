//===- Entries.h - Entries for some launches only ---------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ENTRIES_H
#define JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ENTRIES_H

#include "jvm2spirv/Interface/LaunchExpr.h"

namespace llvm {
class Function;
} // namespace llvm

namespace jvm2spirv {

/// Marks a check in code that runs only when some check is about to fail.
inline constexpr llvm::StringLiteral SpareMetadata = "j2s.spare";

/// The operand bundle of a check in a coarse entry: the first two ids of the
/// work-item, which are not the thread's.
inline constexpr llvm::StringLiteral ItemBundle = "j2s.item";

/// Adds \p Condition to what a launch must meet for \p Kernel to run it, and
/// \p Suffix to its name. A copy after it takes the other launches.
void splitEntry(llvm::Function &Kernel, LaunchExpr Condition, StringRef Suffix);

/// Lets the caller assume \p Condition in \p Kernel. Other launches go to the
/// general entry, which is split off first if \p Kernel is that entry.
void restrictEntry(llvm::Function &Kernel, std::optional<LaunchExpr> Condition);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_ENTRIES_H
