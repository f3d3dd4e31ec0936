//===- Operations.h - Target-neutral calls in kernel IR ---------*- C++ -*-===//
//
// What LLVM has no instruction for is a call to one of these functions, which
// a later pass or the target lowers. docs/ir.md is the contract.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_IR_OPERATIONS_H
#define JVM2SPIRV_IR_OPERATIONS_H

#include "jvm2spirv/Support/LLVM.h"
#include <optional>

namespace llvm {
class CallInst;
class Function;
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace jvm2spirv {

enum class Operation : uint8_t {
  // i32 (i32 dimension), with a constant dimension from 0 to 2.
  GlobalId,
  LocalId,
  GroupId,
  GlobalSize,
  LocalSize,
  GroupCount,
  SliceItem, ///< i64 (): numbers the work-items of one slice of a launch.
  Barrier,   ///< void (i32 fences): 1 local, 2 global.
  Check,     ///< void (i1 holds, i32 site, words...)
  Print,     ///< void (i32 site, words...)
  // Emitted only for a device with native sub-groups.
  SubGroupSize,    ///< i32 ()
  SubGroupLane,    ///< i32 ()
  SubGroupShuffle, ///< i32 (i32 value, i32 lane)
  SubGroupBallot,  ///< i64 (i1)
};

/// Calls "j2s.global.id" and so on, declaring it with its attributes.
llvm::CallInst *createOperation(llvm::IRBuilderBase &, Operation,
                                ArrayRef<llvm::Value *> Arguments);
std::optional<Operation> getOperation(const llvm::Value *);
/// The calls of one operation in a function, in the order of its blocks.
SmallVector<llvm::CallInst *> findOperations(llvm::Function &, Operation);

/// The dimension that an id or size operation asks about.
unsigned getDimension(const llvm::CallInst &);

/// The bits of a barrier's operand.
inline constexpr unsigned LocalFence = 1, GlobalFence = 2;

/// A row of MathFunctions.def.
struct MathFunction {
  StringRef Name;
  unsigned Arity;
  StringRef LibDeviceName;
  bool HasFastForm;
};
const MathFunction *findMathFunction(StringRef Name);

/// The operand count of a function of the device's math library, by its OpenCL
/// name, or nothing if MathFunctions.def does not list it.
std::optional<unsigned> getMathArity(StringRef Name);
/// Calls "j2s.math.<name>.f32" or ".f64", or ".v8f32" and the like for vectors,
/// with the builder's fast-math flags.
llvm::CallInst *createMathCall(llvm::IRBuilderBase &, StringRef Name,
                               ArrayRef<llvm::Value *> Arguments);
/// The OpenCL name of the math function that a value calls, or empty.
StringRef getMathName(const llvm::Value *);

} // namespace jvm2spirv

#endif // JVM2SPIRV_IR_OPERATIONS_H
