//===- KernelObject.h - A cl_kernel and the arguments it holds --*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_KERNELOBJECT_H
#define JVM2SPIRV_LIB_RUNTIME_KERNELOBJECT_H

#include "OpenCL.h"
#include <optional>
#include <vector>

namespace jvm2spirv {

/// A kernel object keeps its arguments, so a launch borrows one, and sets only
/// those that have changed.
struct KernelObject {
  Owned<cl_kernel> Handle = none<cl_kernel>();
  /// For each argument: a scalar's bits, a local buffer's size, or an
  /// allocation's serial number. Empty where that is not known.
  std::vector<std::optional<uint64_t>> Held;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_KERNELOBJECT_H
