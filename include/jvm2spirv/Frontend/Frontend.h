//===- Frontend.h - From bytecode to kernel IR ------------------*- C++ -*-===//

#ifndef JVM2SPIRV_FRONTEND_FRONTEND_H
#define JVM2SPIRV_FRONTEND_FRONTEND_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Interface/KernelInterface.h"
#include "jvm2spirv/Support/Diagnostic.h"

namespace llvm {
class Module;
} // namespace llvm

namespace jvm2spirv {

class ClassPath;
class ShapeSource;

struct LiftedKernel {
  /// All but the arguments and the entries, which the IR carries.
  KernelInterface Interface;
  /// If there are any, the IR is good only for finding more.
  std::vector<Diagnostic> Refusals;
};

/// Fills the empty module \p M with the kernel that starts at a method, in the
/// form that docs/ir.md describes.
Expected<LiftedKernel> liftKernel(llvm::Module &M, StringRef Class,
                                  StringRef Method, ClassPath &, ShapeSource &,
                                  const CompileOptions &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_FRONTEND_FRONTEND_H
