//===- Signals.h - Keeps drivers off the host's signal handlers -*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_SIGNALS_H
#define JVM2SPIRV_LIB_RUNTIME_SIGNALS_H

#include "jvm2spirv/Support/LLVM.h"

namespace jvm2spirv {

/// Puts back, when it ends, the handlers that were there when it began.
class SignalGuard {
public:
  SignalGuard();
  SignalGuard(const SignalGuard &) = delete;
  SignalGuard &operator=(const SignalGuard &) = delete;
  ~SignalGuard();
};

/// Runs driver code that may load, start threads or compile, and waits for it.
/// It runs on a new thread with a large stack. With \p Filter, neither that
/// thread nor any that it starts can change a signal handler. If the thread
/// starts, the caller does \p Meanwhile before it waits.
Error runOnDriverThread(bool Filter, llvm::function_ref<Error()> Work,
                        llvm::function_ref<void()> Meanwhile = nullptr);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_SIGNALS_H
