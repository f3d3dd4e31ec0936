//===- Lane.h - The queues and buffers of one launch at a time --*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_LANE_H
#define JVM2SPIRV_LIB_RUNTIME_LANE_H

#include "Allocation.h"
#include <array>
#include <chrono>

namespace jvm2spirv {

using Clock = std::chrono::steady_clock;

inline uint64_t nanosSince(Clock::time_point Start) {
  return std::chrono::nanoseconds(Clock::now() - Start).count();
}

/// Each thread in a launch has a lane, so launches overlap on the device. Its
/// parts are made on first use. Its queues are empty between launches.
class Lane {
public:
  enum class Queue : uint8_t { Plain, Timed, Upload, Download };

  explicit Lane(Context &Owner) : Owner(Owner) {}
  Lane(const Lane &) = delete;
  Lane &operator=(const Lane &) = delete;
  ~Lane();

  Expected<cl_command_queue> queue(Queue);
  /// Page-locked host memory of at least this size. Nothing may be using it.
  Expected<llvm::MutableArrayRef<char>> staging(uint64_t Size);
  /// Waits for all queues after a fault, so that no command outlives its data.
  void drain();

  /// The failure record, if it is known to be zero.
  std::unique_ptr<Allocation> CleanStatus;

private:
  void freeStaging();

  Context &Owner;
  std::array<Owned<cl_command_queue>, 4> Queues = {
      none<cl_command_queue>(), none<cl_command_queue>(),
      none<cl_command_queue>(), none<cl_command_queue>()};
  Owned<cl_mem> StagingMemory = none<cl_mem>();
  llvm::MutableArrayRef<char> Staging;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_LANE_H
