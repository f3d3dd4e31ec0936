//===- LibDevice.h - NVIDIA's math library ----------------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_TARGET_PTX_LIBDEVICE_H
#define JVM2SPIRV_LIB_TARGET_PTX_LIBDEVICE_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Support/LLVM.h"

namespace llvm {
class IRBuilderBase;
class Module;
class Value;
} // namespace llvm

namespace jvm2spirv {

/// Computes a function of MathFunctions.def, in its fast form if it has one and
/// the builder's flags allow.
llvm::Value *createLibDeviceCall(llvm::IRBuilderBase &, StringRef Name,
                                 ArrayRef<llvm::Value *> Arguments);

/// Links in the functions that the module calls, and no others.
Error linkLibDevice(llvm::Module &, const CompileOptions &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TARGET_PTX_LIBDEVICE_H
