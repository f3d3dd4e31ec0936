//===- FaultyOpenCL.h - The controls of the faulty ICD loader ---*- C++ -*-===//

#ifndef JVM2SPIRV_UNITTESTS_RUNTIME_FAULTYOPENCL_H
#define JVM2SPIRV_UNITTESTS_RUNTIME_FAULTYOPENCL_H

#include <atomic>
#include <cstdint>
#include <string>

/// libfaulty-opencl.so exports one of these as `Faults`. From outside the
/// process, FAULTY_OPENCL=FUNCTION:N fails the Nth call of that function.
struct FaultControls {
  /// The call that brings this to 0 fails, with \c Code.
  std::atomic<long> Countdown = -1;
  int Code = -30;
  std::string Only; ///< If not empty, calls of other functions do not count.
  std::string Failed;
  /// Objects that were created and not released.
  std::atomic<long> Live = 0;
  /// clGetDeviceInfo gives these bytes for this key.
  uint32_t FakedKey = 0;
  std::string FakedValue;
};

#endif // JVM2SPIRV_UNITTESTS_RUNTIME_FAULTYOPENCL_H
