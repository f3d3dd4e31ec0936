//===- ParallelCopy.h - memcpy on several threads ---------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_PARALLELCOPY_H
#define JVM2SPIRV_LIB_RUNTIME_PARALLELCOPY_H

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <vector>

namespace jvm2spirv {

/// One thread copies at a quarter of the rate of a GPU's link.
class ParallelCopy {
public:
  /// Below this, waking another thread costs more than it gains.
  static constexpr uint64_t MinBytes = 512 << 10;

  /// The threads start on first use. \p Streaming stores bypass the cache.
  ParallelCopy(unsigned MaxThreads, bool Streaming);
  ~ParallelCopy();

  void copy(char *To, const char *From, uint64_t Bytes);

private:
  struct Job;
  void help();

  unsigned Helpers;
  bool Streaming;
  std::mutex Lock;
  std::condition_variable Posted;
  std::shared_ptr<Job> Latest;
  std::atomic<uint64_t> Generation = 0;
  bool Stopping = false;
  std::vector<pthread_t> Threads;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_PARALLELCOPY_H
