//===- Context.h - What is kept for one device between launches -*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_CONTEXT_H
#define JVM2SPIRV_LIB_RUNTIME_CONTEXT_H

#include "Lane.h"
#include "PageLocks.h"
#include "ParallelCopy.h"
#include "Signals.h"
#include "jvm2spirv/Runtime/Runtime.h"
#include <atomic>
#include <deque>

namespace jvm2spirv {

/// What all devices of a runtime share.
struct Services {
  explicit Services(Tuning Settings)
      : Knobs(std::move(Settings)),
        Copier(Knobs.CopyThreads, Knobs.StreamingCopy) {}

  const Tuning Knobs;
  OpenCL Functions;
  ParallelCopy Copier;
};

/// Queues and buffers belong to the device and are lent to a launch, so a
/// kernel object owns nothing that could leak.
class Context {
public:
  Context(Services &, cl_platform_id, cl_device_id, std::string PlatformName,
          DeviceInfo);

  /// Creates the OpenCL context, unless that is done.
  Error open();
  bool isOpen();
  cl_context handle() const { return Handle.get(); }

  Expected<std::unique_ptr<Lane>> takeLane();
  void giveBack(std::unique_ptr<Lane>);
  /// An allocation of at least this size, with any contents.
  Expected<std::unique_ptr<Allocation>> take(uint64_t Size);
  void giveBack(std::unique_ptr<Allocation>);

  uint64_t idleBytes();
  void trim(Clock::duration IdleTime);

  /// Calls \p Attempt, which gives an Expected. If the device was out of memory
  /// and nothing has changed, frees what is idle and calls it once more.
  template <typename Function> auto retryWithRoom(Function Attempt) {
    auto Result = Attempt();
    if (Result)
      return Result;
    if (Error Final = makeRoom(Result.takeError()))
      return decltype(Result)(std::move(Final));
    return Attempt();
  }

  const Tuning &Knobs;
  ParallelCopy &Copier;
  const std::string PlatformName;
  const DeviceInfo Info;
  const Driver CL;
  cl_device_id Id;
  /// Of the newest memory object.
  std::atomic<uint64_t> LastSerial = 0;

private:
  template <typename T> struct Idle {
    std::unique_ptr<T> Item;
    Clock::time_point Since;
  };

  /// Gives the error back unless another attempt may succeed.
  Error makeRoom(Error);

  cl_platform_id Platform;
  std::mutex OpenLock, Lock;
  Owned<cl_context> Handle = none<cl_context>();
  // The most recently used are last.
  std::deque<Idle<Lane>> Lanes;
  std::deque<Idle<Allocation>> Allocations;
  uint64_t IdleBytes = 0;

public:
  PageLocks LockedPages;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_CONTEXT_H
