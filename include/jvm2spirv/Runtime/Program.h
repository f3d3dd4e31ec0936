//===- Program.h - A kernel that is built for a device ----------*- C++ -*-===//
//
// The runtime binds arguments, chooses an entry and moves data from the kernel
// interface alone. docs/runtime.md says how.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_RUNTIME_PROGRAM_H
#define JVM2SPIRV_RUNTIME_PROGRAM_H

#include "jvm2spirv/Interface/KernelInterface.h"
#include "jvm2spirv/Runtime/Buffer.h"

namespace jvm2spirv {

struct BuiltProgram;

/// What the host has for one argument. A buffer with no data is empty.
struct ArgumentValue {
  /// An integer extended as in Java, raw floating-point bits, or the bytes of
  /// a local buffer.
  int64_t Bits = 0;
  HostArray *Host = nullptr; ///< Moves as the interface says.
  Buffer *Resident = nullptr;
};

struct LaunchRequest {
  unsigned Dimensions = 1;
  std::array<int64_t, 3> Global = {1, 1, 1};
  std::array<int64_t, 3> Local = {0, 0,
                                  0}; ///< All 0 to let the runtime choose.
  /// One for each argument. Those that come with the launch are ignored.
  ArrayRef<ArgumentValue> Arguments;
  unsigned Passes = 1;
  /// Asked before each pass but the first, with nothing pinned.
  llvm::function_ref<bool(unsigned Pass)> NextPass;
  bool MustCopy = false; ///< Never keep a movable array pinned.
  bool Timed = false;    ///< Take the kernel's time from the device's events.
};

struct LaunchResult {
  /// Empty, or the site, the three global ids and the site's words.
  std::vector<int64_t> Failure;
  /// For each print, its site and its words.
  std::vector<int64_t> Output;
  bool OutputLost = false;
  unsigned Passes = 0, Slices = 0;
  uint64_t UploadNanos = 0, KernelNanos = 0, DownloadNanos = 0;
  uint64_t BytesUploaded = 0, BytesDownloaded = 0;
  bool InPlace = false;    ///< The device worked in the movable arrays.
  bool PageLocked = false; ///< One of them moved with no staging.
};

struct KernelLimits {
  uint64_t MaxGroupSize = 0, PreferredGroupMultiple = 1;
  uint64_t LocalMemory = 0, PrivateMemory = 0;
};

class Program {
public:
  enum class Form : uint8_t {
    Compiled,     ///< SPIR-V or PTX, as the device takes.
    DriverBinary, ///< What driverBinary() gave for the same device.
    Source,       ///< OpenCL C.
  };

  static Expected<std::unique_ptr<Program>> build(Device &, KernelInterface,
                                                  Form, StringRef Code,
                                                  StringRef Options = "");
  explicit Program(std::unique_ptr<BuiltProgram>);
  ~Program();

  const KernelInterface &interface() const;
  /// The group sizes of the general entry, and the most memory of any.
  KernelLimits limits() const;
  /// What the driver built, or "" where building from that is no quicker.
  Expected<std::string> driverBinary() const;

  /// Runs and waits. A work-item's failure is a result, not an error: what was
  /// written comes back, and no further pass runs.
  Expected<LaunchResult> launch(const LaunchRequest &);

private:
  std::unique_ptr<BuiltProgram> Built;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_PROGRAM_H
