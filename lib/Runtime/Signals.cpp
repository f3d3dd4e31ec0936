//===- Signals.cpp - Keeps drivers off the host's signal handlers ---------===//
//
// A JVM raises exceptions and reaches safepoints through SIGSEGV and SIGFPE,
// and drivers install their own handlers for those. Putting the JVM's back
// afterwards leaves a window in which any other thread can die. So driver code
// runs under a seccomp filter, which applies to its own thread alone and makes
// sigaction succeed without effect. Where the system has no such filters, only
// the guard is left.
//
//===----------------------------------------------------------------------===//

#include "Signals.h"
#include <array>
#include <csignal>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <mutex>
#include <optional>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

static constexpr int StandardSignals = 32;
static constexpr size_t DriverStackBytes = size_t(64) << 20;

namespace {
/// Handlers belong to the process, so guards that overlap share one record.
struct SavedHandlers {
  std::mutex Lock;
  unsigned Guards = 0;
  std::array<struct sigaction, StandardSignals> Actions;
};

struct DriverJob {
  bool Filter;
  function_ref<Error()> Work;
  std::optional<Error> Result;
};
} // namespace

static SavedHandlers &savedHandlers() {
  static SavedHandlers Saved;
  return Saved;
}

SignalGuard::SignalGuard() {
  SavedHandlers &Saved = savedHandlers();
  std::scoped_lock Hold(Saved.Lock);
  if (Saved.Guards++ == 0)
    for (int Signal = 1; Signal != StandardSignals; ++Signal)
      sigaction(Signal, nullptr, &Saved.Actions[Signal]);
}

SignalGuard::~SignalGuard() {
  SavedHandlers &Saved = savedHandlers();
  std::scoped_lock Hold(Saved.Lock);
  --Saved.Guards;
  for (int Signal = 1; Signal != StandardSignals; ++Signal) {
    struct sigaction Now = {};
    if (sigaction(Signal, nullptr, &Now) == 0 &&
        Now.sa_handler != Saved.Actions[Signal].sa_handler)
      sigaction(Signal, &Saved.Actions[Signal], nullptr);
  }
}

/// A filtered thread cannot run a setuid program, and NVIDIA's driver runs one
/// to create its device files.
static bool needsSetuidHelper() {
  return access("/usr/bin/nvidia-modprobe", X_OK) == 0 &&
         access("/dev/nvidia-uvm", F_OK) != 0;
}

static bool freezeHandlers() {
  auto Load = [](uint32_t Offset) {
    return sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, Offset};
  };
  auto Skip = [](uint16_t Test, uint32_t Value, uint8_t IfSo, uint8_t IfNot) {
    return sock_filter{uint16_t(BPF_JMP | Test | BPF_K), IfSo, IfNot, Value};
  };
  constexpr uint32_t Signal = offsetof(seccomp_data, args), Action = Signal + 8;
  sock_filter Code[] = {
      Load(offsetof(seccomp_data, arch)),
      Skip(BPF_JEQ, AUDIT_ARCH_X86_64, 0, 8),
      Load(offsetof(seccomp_data, nr)),
      Skip(BPF_JEQ, SYS_rt_sigaction, 0, 6),
      Load(Signal),
      Skip(BPF_JGE, StandardSignals, 4, 0),
      // A call with no new action only asks.
      Load(Action),
      Skip(BPF_JEQ, 0, 0, 3),
      Load(Action + 4),
      Skip(BPF_JEQ, 0, 0, 1),
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO},
  };
  sock_fprog Program = {std::size(Code), Code};
  // Without this flag, Linux before 5.16 slows the thread's stores down.
  constexpr unsigned KeepSpeculation = 4;
  return !needsSetuidHelper() && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, KeepSpeculation,
                  &Program) == 0 ||
          syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &Program) == 0);
}

static void *runJob(void *Opaque) {
  auto &Job = *static_cast<DriverJob *>(Opaque);
  std::optional<SignalGuard> Guard;
  if (!Job.Filter || !freezeHandlers())
    Guard.emplace();
  Job.Result = Job.Work();
  return nullptr;
}

Error jvm2spirv::runOnDriverThread(bool Filter, function_ref<Error()> Work,
                                   function_ref<void()> Meanwhile) {
  DriverJob Job{Filter, Work};
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, DriverStackBytes);
  pthread_t Thread;
  int Code = pthread_create(&Thread, &Attributes, runJob, &Job);
  pthread_attr_destroy(&Attributes);
  if (Code == 0) {
    if (Meanwhile)
      Meanwhile();
    pthread_join(Thread, nullptr);
  }
  if (!Job.Result)
    return createStringError("cannot start a thread for the OpenCL driver: " +
                             std::generic_category().message(Code));
  return std::move(*Job.Result);
}
