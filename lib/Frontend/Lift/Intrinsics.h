//===- Intrinsics.h - Methods whose bytecode is not used --------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LIFT_INTRINSICS_H
#define JVM2SPIRV_LIB_FRONTEND_LIFT_INTRINSICS_H

#include "Lift/Emitter.h"

namespace jvm2spirv::frontend {

/// Emits what stands for a call of \p Method, and gives its result, which is
/// null or void-typed if there is none. Gives nothing for an ordinary method.
std::optional<Value *> emitIntrinsic(Emitter &, const MethodInfo &Method,
                                     ArrayRef<Value *> Arguments);

/// Refuses a call into a part of the JDK that a device cannot have, or else
/// gives null.
Value *refuseForbidden(Emitter &, const MethodEntry &);

/// Whether the method is refused or replaced whatever its receiver's class.
bool isNeverDispatched(const MethodInfo &);

Value *cloneArray(Emitter &, StringRef Class, Value *Array);

/// The call that an intrinsic replaces.
struct IntrinsicCall {
  Emitter &E;
  const MethodInfo &Method;
  ArrayRef<Value *> Arguments; ///< With the receiver.
  MethodDescriptor Types;      ///< Without it.

  llvm::Type *resultType() const { return E.P.stackType(Types.Result); }
};

// Text.cpp: strings exist only as recipes for the host.

Value *emitPrint(const IntrinsicCall &);
Value *emitToString(const IntrinsicCall &);
Value *emitFormat(const IntrinsicCall &);
Value *emitAppend(const IntrinsicCall &);
Value *emitBuiltString(const IntrinsicCall &);
/// Keeps the text of each StringBuilder that stays in \p F in SSA values.
void promoteStringBuilders(Program &, llvm::Function &F);

// Throwables.cpp

Value *emitThrowableConstructor(const IntrinsicCall &);
Value *emitGetMessage(const IntrinsicCall &);
Value *emitGetCause(const IntrinsicCall &);
Value *emitInitCause(const IntrinsicCall &);
/// The exception of a failed check, for a handler in the kernel.
Value *makeFailure(Emitter &, const ObjectOp &Check,
                   ArrayRef<Value *> Operands);
/// Of an exception: what initCause was given.
const FieldInfo &lateCauseField(Program &);

inline constexpr llvm::StringLiteral NoStrings =
    "strings do not exist on a device";
inline constexpr llvm::StringLiteral NoStringsHelp =
    "use numbers, enums or arrays of char, and format text after the launch";

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LIFT_INTRINSICS_H
