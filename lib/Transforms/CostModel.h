//===- CostModel.h - What LLVM's passes know of a device --------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_COSTMODEL_H
#define JVM2SPIRV_LIB_TRANSFORMS_COSTMODEL_H

namespace llvm {
class Function;
class TargetTransformInfo;
class Value;
} // namespace llvm

namespace jvm2spirv {

/// Stands in for a target machine, without which LLVM takes every branch to be
/// uniform and threads jumps past barriers.
llvm::TargetTransformInfo getCostModel(const llvm::Function &);

/// Whether a value may differ within a group though its operands do not.
bool differsWithinGroup(const llvm::Value *);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_COSTMODEL_H
