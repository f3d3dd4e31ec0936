//===- Allocation.h - Memory that a kernel can reach ------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_ALLOCATION_H
#define JVM2SPIRV_LIB_RUNTIME_ALLOCATION_H

#include "OpenCL.h"

namespace jvm2spirv {

class Context;

/// Where a kernel finds a buffer: in host memory, or in a memory object.
struct Location {
  char *Address = nullptr;
  cl_mem Memory = nullptr;
  /// Tells memory objects apart: a new one may get the handle of a freed one.
  uint64_t Serial = 0;
};

/// Host memory on a device that shares it, and a memory object on any other.
class Allocation {
public:
  /// The contents are undefined.
  static Expected<std::unique_ptr<Allocation>> create(Context &, uint64_t Size);
  Allocation() = default;
  Allocation(const Allocation &) = delete;
  Allocation &operator=(const Allocation &) = delete;
  ~Allocation();

  uint64_t size() const { return Size; }
  Location location() const { return {Address, Memory.get(), Serial}; }
  /// Whether it was full of zeros when it was made.
  bool isMapped() const;

private:
  uint64_t Size = 0, Serial = 0;
  char *Address = nullptr;
  Owned<cl_mem> Memory = none<cl_mem>();
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_ALLOCATION_H
