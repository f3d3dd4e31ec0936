//===- Link.h - Makes one function of a kernel ------------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LINK_LINK_H
#define JVM2SPIRV_LIB_FRONTEND_LINK_LINK_H

#include "Program.h"
#include "jvm2spirv/Shape/ShapeQuery.h"

namespace jvm2spirv::frontend {

class PointsTo;

/// Lifts the method at which a kernel starts, into a function that reads what
/// it needs from the kernel object.
Expected<llvm::Function &> liftEntry(Program &, const MethodInfo &);

/// Inlines every call that can be reached, asking the host about the objects
/// that it meets. No dead code and no landing pad remains.
Error link(Program &, ShapeQuery &, llvm::Function &Kernel);

/// Marks the sites that must allocate rows of tables, and says whether there
/// were any. No call is left to inline.
bool poolSites(Program &, ShapeQuery &, llvm::Function &Kernel);

/// Turns each check that a handler may catch into a branch and a Throw.
void expandCaughtChecks(Program &, llvm::Function &);

/// Removes what \p Facts shows to be dead or constant, and turns each caught
/// Throw into a branch. That leaves \p Facts stale.
void prune(Program &, llvm::Function &, const PointsTo &Facts);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LINK_LINK_H
