//===- Runtime.h - The OpenCL platforms and devices -------------*- C++ -*-===//
//
// Everything in this library may be used from any number of threads at once.
// A Runtime must outlive the programs and buffers of its devices.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_RUNTIME_RUNTIME_H
#define JVM2SPIRV_RUNTIME_RUNTIME_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Runtime/Tuning.h"
#include <array>
#include <memory>

namespace jvm2spirv {

class Context;
struct Services;

struct PlatformInfo {
  std::string Name, Vendor, Version;
  std::string Problem; ///< Why it shows no device.
};

/// From the worst to the best.
enum class DeviceType : uint8_t { Other, CPU, Accelerator, GPU };
StringRef nameOf(DeviceType);

struct DeviceInfo {
  unsigned Platform = 0;
  std::string Name, DriverVersion;
  /// Why it cannot run compiled kernels, and what to install.
  std::string Problem;
  DeviceType Type = DeviceType::Other;
  DeviceTraits Traits;
  uint64_t ComputeUnits = 1, ClockMHz = 0, MaxGroupSize = 1;
  std::array<uint64_t, 3> MaxItemSizes = {1, 1, 1};
  uint64_t LocalMemory = 0, GlobalMemory = 0, MaxAllocation = 0;
  uint64_t MaxParameterBytes = 0, MaxConstantArguments = 0;
  bool Integrated = false;
  bool RoundsDivision = false; ///< Its float / and sqrt can be made exact.
  bool KeepsDenormals = false;
  bool SharesMemory = false; ///< Its kernels can work at any host address.

  bool isUsable() const { return Problem.empty(); }
  StringRef formatName() const;
  /// Greater for a better device, and 0 for one that is not usable.
  uint64_t score() const;
};

class Device {
public:
  explicit Device(std::unique_ptr<Context>);
  Device(Device &&) noexcept;
  ~Device();

  const DeviceInfo &info() const;
  /// Does \p Work on this thread. A GPU's context takes a tenth of a second to
  /// create, so if there is none yet, another thread creates it meanwhile.
  Error openDuring(llvm::function_ref<Error()> Work);
  /// The bytes of the buffers that are kept for later launches.
  uint64_t idleBytes() const;
  /// Frees what was kept for later launches and not used for this long.
  void trim(unsigned IdleSeconds);
  /// For the library itself.
  Context &context() const { return *Inner; }

private:
  std::unique_ptr<Context> Inner;
};

class Runtime {
public:
  /// Lists the devices. Without OpenCL there are none, and best() says why.
  explicit Runtime(Tuning = {});
  ~Runtime();

  ArrayRef<PlatformInfo> platforms() const { return Platforms; }
  llvm::MutableArrayRef<Device> devices() { return Devices; }
  /// The usable device with the greatest score.
  Expected<Device &> best();
  /// Why no device is usable and what to install; empty if one is.
  std::string problem() const;
  /// Prints each platform and device, for people.
  void describe(llvm::raw_ostream &) const;

private:
  void list();

  std::unique_ptr<Services> Shared;
  std::vector<PlatformInfo> Platforms;
  std::vector<Device> Devices;
  std::string LoaderProblem;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_RUNTIME_H
