//===- Process.h - What the library keeps for the whole process -*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_JNI_PROCESS_H
#define JVM2SPIRV_LIB_JNI_PROCESS_H

#include "JavaValues.h"
#include "jvm2spirv/Runtime/Runtime.h"
#include "llvm/ADT/DenseMap.h"
#include <atomic>
#include <chrono>
#include <jvmti.h>
#include <mutex>
#include <semaphore.h>

namespace jvm2spirv {

/// Native objects, under numbers that Java holds. Java needs no cleaner, which
/// would keep a dropped class loader alive, and a stale number is harmless.
class Handles {
public:
  /// The object lives until it is released or its owner is collected. Gives 0,
  /// with an exception pending, if there is no memory.
  jlong add(JNIEnv *, jobject Owner, std::shared_ptr<void>);
  /// Null, with an exception pending, if it was released.
  template <typename T> std::shared_ptr<T> get(JNIEnv *Env, jlong Handle) {
    return std::static_pointer_cast<T>(find(Env, Handle));
  }
  void release(JNIEnv *, jlong Handle);
  void releaseCollected(JNIEnv *);
  size_t size();

private:
  struct Entry {
    jweak Owner = nullptr;
    std::shared_ptr<void> Object;
  };
  std::shared_ptr<void> find(JNIEnv *, jlong Handle);

  std::mutex Lock;
  llvm::DenseMap<jlong, Entry> Entries;
  jlong Last = 0;
};

/// One for all class loaders. It is never destroyed, since daemon threads may
/// use it while the process exits.
class Process {
public:
  using Clock = std::chrono::steady_clock;

  static Process &get();
  /// The folder that holds this library.
  static std::string folder();
  /// Bytes that differ for any other build of this library.
  static StringRef buildId();

  void start(JavaVM *, JNIEnv *);
  /// Only the first call's tuning counts.
  Expected<Runtime &> open(StringRef TuningText);
  /// After open().
  Runtime &runtime() { return *OpenRuntime; }
  llvm::MutableArrayRef<Device> devices();
  void reclaim(JNIEnv *, unsigned IdleSeconds);

  /// Marks a thread as inside LLVM or a driver. If the process exits while any
  /// is, it skips the static destructors, which would crash that thread.
  class Busy {
  public:
    Busy();
    Busy(const Busy &) = delete;
    Busy &operator=(const Busy &) = delete;
    ~Busy();
  };

  Handles Objects;
  JavaVM *VM = nullptr;
  jvmtiEnv *Tools = nullptr; ///< Null in a JVM without JVMTI.
  /// -Xcheck:jni hands out copies of the arrays that are pinned.
  bool PinningCopies = false;
  std::atomic<uint64_t> Pauses = 0; ///< Of the collector.
  std::atomic<Clock::time_point> LastPause;
  std::atomic<jlong> LastTag = 0;

private:
  void watchVM();
  void reap();

  std::once_flag Started;
  std::mutex OpenLock;
  std::atomic<Runtime *> OpenRuntime = nullptr;
  sem_t Paused = {};
  std::atomic<unsigned> BusyThreads = 0;
  std::atomic<bool> Exiting = false;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_JNI_PROCESS_H
