//===- PoCL.h - Keeps PoCL from ending the process --------------*- C++ -*-===//
//
// PoCL compiles at a launch, through files in its cache folder, and aborts if
// it cannot write or load them. It also keeps the private memory of a whole
// group on a worker's stack, and does not check that it fits.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_RUNTIME_POCL_H
#define JVM2SPIRV_LIB_RUNTIME_POCL_H

#include "jvm2spirv/Support/LLVM.h"
#include <mutex>

namespace jvm2spirv::pocl {

inline bool isPlatform(StringRef Name) {
  return Name.contains("Portable Computing Language");
}

/// If the user has named no cache folder and the usual one will not do, names a
/// private one in the temp folder. To be called before the driver loads.
void chooseCacheFolder();
/// Fails, and says what to do, if PoCL cannot compile now.
Error checkCacheFolder();

inline constexpr uint64_t WorkerStackBytes = uint64_t(64) << 20;
/// The rest of the stack is for values that live across a barrier.
inline constexpr uint64_t MaxGroupPrivateBytes = WorkerStackBytes / 2;

/// While this lives, a thread that asks for no stack size gets a worker's.
class LargeStacks {
public:
  LargeStacks();
  LargeStacks(const LargeStacks &) = delete;
  LargeStacks &operator=(const LargeStacks &) = delete;
  ~LargeStacks();

private:
  std::scoped_lock<std::mutex> Hold;
  size_t Before = 0;
};

} // namespace jvm2spirv::pocl

#endif // JVM2SPIRV_LIB_RUNTIME_POCL_H
