//===- KernelArguments.h - Enqueues the slices of a plan --------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_KERNELARGUMENTS_H
#define JVM2SPIRV_LIB_RUNTIME_KERNELARGUMENTS_H

#include "LaunchPlan.h"

namespace jvm2spirv {

/// A borrowed kernel object and its scratch buffers, for one launch.
class KernelArguments {
public:
  KernelArguments(BuiltProgram &Kernel, const LaunchRequest &Request)
      : Places(Request.Arguments.size()), Kernel(Kernel), Request(Request) {}
  KernelArguments(const KernelArguments &) = delete;
  KernelArguments &operator=(const KernelArguments &) = delete;
  ~KernelArguments();

  /// Gets what the plan needs. No earlier slice may still be running.
  Error adopt(const LaunchPlan &);
  /// The most groups that the scratch buffers have room for.
  uint64_t maxGroups() const { return MaxGroups; }
  Error enqueue(cl_command_queue, const LaunchPlan &, const Slice &,
                cl_event After, Owned<cl_event> *Done);

  /// Where each buffer is. The caller fills in all but the scratch buffers.
  SmallVector<Location, 32> Places;

private:
  Error allocateScratch(const LaunchPlan &);
  Error set(cl_uint Number, const LaunchPlan &, const Slice &);
  void release();

  BuiltProgram &Kernel;
  const LaunchRequest &Request;
  unsigned Entry = 0;
  KernelObject Object;
  SmallVector<std::unique_ptr<Allocation>, 2> Scratch;
  uint64_t MaxGroups = UINT64_MAX;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_KERNELARGUMENTS_H
