//===- ParallelCopy.cpp - memcpy on several threads -----------------------===//

#include "ParallelCopy.h"
#include "llvm/Support/Threading.h"
#include <algorithm>
#include <chrono>
#include <cstring>
#include <emmintrin.h>
#include <thread>

using namespace jvm2spirv;

static constexpr uint64_t PieceBytes = 64 << 10;
/// The chunks of one transfer follow each other sooner than a thread can wake.
static constexpr std::chrono::microseconds SpinTime(200);

static void stream(char *To, const char *From, uint64_t Bytes) {
  constexpr uint64_t Line = 64;
  uint64_t Done = std::min(Bytes, -reinterpret_cast<uintptr_t>(To) % Line);
  memcpy(To, From, Done);
  for (; Done + Line <= Bytes; Done += Line)
    for (uint64_t At = Done; At != Done + Line; At += sizeof(__m128i))
      _mm_stream_si128(
          reinterpret_cast<__m128i *>(To + At),
          _mm_loadu_si128(reinterpret_cast<const __m128i *>(From + At)));
  memcpy(To + Done, From + Done, Bytes - Done);
  _mm_sfence();
}

struct ParallelCopy::Job {
  char *To;
  const char *From;
  uint64_t Bytes;
  bool Streaming;
  std::atomic<uint64_t> Taken = 0, Done = 0;

  void work() {
    for (uint64_t At = 0; (At = Taken.fetch_add(PieceBytes)) < Bytes;) {
      uint64_t Size = std::min(PieceBytes, Bytes - At);
      if (Streaming)
        stream(To + At, From + At, Size);
      else
        memcpy(To + At, From + At, Size);
      Done += Size;
    }
  }
};

ParallelCopy::ParallelCopy(unsigned MaxThreads, bool Streaming)
    : Helpers(std::clamp(MaxThreads, 1U,
                         llvm::hardware_concurrency().compute_thread_count()) -
              1),
      Streaming(Streaming) {}

ParallelCopy::~ParallelCopy() {
  {
    std::scoped_lock Hold(Lock);
    Stopping = true;
    ++Generation;
  }
  Posted.notify_all();
  for (pthread_t Thread : Threads)
    pthread_join(Thread, nullptr);
}

void ParallelCopy::help() {
  pthread_setname_np(pthread_self(), "jvm2spirv-copy");
  for (uint64_t Seen = 0;;) {
    auto Deadline = std::chrono::steady_clock::now() + SpinTime;
    while (Generation == Seen && std::chrono::steady_clock::now() < Deadline)
      _mm_pause();
    std::unique_lock Hold(Lock);
    Posted.wait(Hold, [&] { return Generation != Seen; });
    if (Stopping)
      return;
    Seen = Generation;
    std::shared_ptr<Job> Current = Latest;
    Hold.unlock();
    Current->work();
  }
}

void ParallelCopy::copy(char *To, const char *From, uint64_t Bytes) {
  if (Bytes < MinBytes) {
    memcpy(To, From, Bytes);
    return;
  }
  auto Current = std::make_shared<Job>(To, From, Bytes, Streaming);
  {
    std::scoped_lock Hold(Lock);
    Latest = Current;
    ++Generation;
    // A thread that cannot be started is not missed: the caller does its part.
    auto Start = [](void *Self) -> void * {
      static_cast<ParallelCopy *>(Self)->help();
      return nullptr;
    };
    pthread_t Thread;
    while (Threads.size() < Helpers &&
           pthread_create(&Thread, nullptr, Start, this) == 0)
      Threads.push_back(Thread);
  }
  Posted.notify_all();
  Current->work();
  while (Current->Done != Bytes)
    std::this_thread::yield();
}
