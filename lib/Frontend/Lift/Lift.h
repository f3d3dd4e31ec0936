//===- Lift.h - One method, from bytecode to IR -----------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LIFT_LIFT_H
#define JVM2SPIRV_LIB_FRONTEND_LIFT_LIFT_H

#include "Program.h"

namespace jvm2spirv::frontend {

/// A new function in SSA form that does what \p Method does. Calls and objects
/// stay ObjectOps. What cannot be lifted becomes a Refuse, since the kernel may
/// never reach it.
llvm::Function *liftMethod(Program &, const MethodInfo &Method);

/// A static method that does GetStruct, or PutStruct, for elements of \p Class.
Expected<const MethodInfo &> getStructAccessor(Program &, StringRef Class,
                                               OpKind);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LIFT_LIFT_H
