//===- CompileThread.cpp - Runs the compiler where it cannot hurt the JVM -===//

#include "CompileThread.h"
#include "llvm/Support/ErrorHandling.h"
#include <condition_variable>
#include <mutex>
#include <pthread.h>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

/// Only the pages that are used take memory.
static constexpr size_t StackBytes = size_t(512) << 20;

namespace {
/// The two threads take turns.
struct Conversation {
  function_ref<Expected<CompiledKernel>(Oracle)> Work;
  std::mutex Lock;
  std::condition_variable Changed;
  const Question *Asked = nullptr;
  std::optional<Expected<std::string>> Answer;
  std::optional<Expected<CompiledKernel>> Result;
  bool Parked = false;

  Expected<std::string> ask(const Question &What) {
    std::unique_lock Hold(Lock);
    Asked = &What;
    Changed.notify_all();
    Changed.wait(Hold, [this] { return !Asked; });
    return std::move(*Answer);
  }

  void finish(Expected<CompiledKernel> Outcome, bool Parks) {
    std::scoped_lock Hold(Lock);
    Result.emplace(std::move(Outcome));
    Parked = Parks;
    Changed.notify_all();
  }

  Expected<CompiledKernel> serve(Oracle Reply) {
    std::unique_lock Hold(Lock);
    while (true) {
      Changed.wait(Hold, [this] { return Asked || Result; });
      if (Result)
        return std::move(*Result);
      Answer.emplace(Reply(*Asked));
      Asked = nullptr;
      Changed.notify_all();
    }
  }
};
} // namespace

static thread_local Conversation *Current = nullptr;

/// LLVM exits if this returns, and its frames cannot be unwound.
static void park(void *, const char *Reason, bool) {
  if (!Current)
    return;
  Current->finish(make_error<InternalError>(Twine("LLVM failed: ") + Reason),
                  true);
  while (true)
    pause();
}

static void *converse(void *Opaque) {
  pthread_setname_np(pthread_self(), "jvm2spirv-llvm");
  Current = static_cast<Conversation *>(Opaque);
  Current->finish(
      Current->Work([](const Question &What) { return Current->ask(What); }),
      false);
  return nullptr;
}

Expected<CompiledKernel> jvm2spirv::runOnCompileThread(
    function_ref<Expected<CompiledKernel>(Oracle)> Work, Oracle Answer) {
  static std::once_flag Installed;
  std::call_once(Installed, [] {
    install_fatal_error_handler(park);
    install_bad_alloc_error_handler(park);
    // This library has its own libstdc++, so the handler serves no other.
    install_out_of_memory_new_handler();
  });
  Conversation Shared{Work};
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackBytes);
  pthread_t Thread;
  int Code = pthread_create(&Thread, &Attributes, converse, &Shared);
  pthread_attr_destroy(&Attributes);
  if (Code != 0)
    return createStringError("cannot start a thread for the compiler: " +
                             std::generic_category().message(Code));
  Expected<CompiledKernel> Result = Shared.serve(Answer);
  if (Shared.Parked)
    pthread_detach(Thread);
  else
    pthread_join(Thread, nullptr);
  return Result;
}
