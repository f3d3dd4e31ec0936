//===- JavaArray.cpp - A primitive array on the Java heap -----------------===//
//
// Most collectors cannot run while any array is pinned. A thread that needs
// memory then waits, and gives up with an OutOfMemoryError after it has found
// the collector held off three times. So for a moment after each collection no
// array is pinned, which gives that thread its turn.
//
//===----------------------------------------------------------------------===//

#include "JavaArray.h"
#include "Process.h"
#include <thread>

using namespace jvm2spirv;

static constexpr std::chrono::milliseconds QuietTime(2);
static constexpr unsigned MaxWaits = 4;

/// How many arrays this thread has pinned. Only the first may wait.
static thread_local unsigned PinnedArrays = 0;

namespace {
class JavaArray final : public HostArray {
public:
  JavaArray(JNIEnv *Env, jarray Array, char Type, uint64_t Size)
      : HostArray(nullptr, Size), Env(Env), Array(Array), Type(Type) {}

  bool isMovable() const override { return true; }
  char *pin() override;
  void unpin(bool Written) override;
  bool mayPin() const override { return !Process::get().PinningCopies; }
  void read(uint64_t Offset, char *To, uint64_t Bytes) override;
  void write(uint64_t Offset, const char *From, uint64_t Bytes) override;
  uint64_t identity() override;
  uint64_t epoch() const override { return Process::get().Pauses; }

private:
  JNIEnv *Env;
  jarray Array;
  char Type;
  void *Address = nullptr;
};
} // namespace

char *JavaArray::pin() {
  const Process &Self = Process::get();
  for (unsigned Waits = 0;; ++Waits) {
    bool MayWait = PinnedArrays == 0 && Waits != MaxWaits;
    uint64_t Pauses = Self.Pauses;
    if (MayWait)
      std::this_thread::sleep_until(Self.LastPause.load() + QuietTime);
    // This blocks while a collection is due.
    Address = Env->GetPrimitiveArrayCritical(Array, nullptr);
    if (!Address)
      return nullptr;
    ++PinnedArrays;
    if (!MayWait || Self.Pauses == Pauses)
      return static_cast<char *>(Address);
    unpin(false);
  }
}

void JavaArray::unpin(bool Written) {
  --PinnedArrays;
  Env->ReleasePrimitiveArrayCritical(Array, Address, Written ? 0 : JNI_ABORT);
}

#define COPY_REGION(DIRECTION, DESCRIPTOR, NAME, ELEMENT, POINTER)             \
  if (Type == (DESCRIPTOR))                                                    \
    Env->DIRECTION##NAME##ArrayRegion(static_cast<ELEMENT##Array>(Array),      \
                                      Offset / sizeof(ELEMENT),                \
                                      Bytes / sizeof(ELEMENT), POINTER);

void JavaArray::read(uint64_t Offset, char *To, uint64_t Bytes) {
  if (Env->ExceptionCheck())
    return;
#define TYPE(DESCRIPTOR, NAME, ELEMENT)                                        \
  COPY_REGION(Get, DESCRIPTOR, NAME, ELEMENT, reinterpret_cast<ELEMENT *>(To))
#include "JavaTypes.def"
}

void JavaArray::write(uint64_t Offset, const char *From, uint64_t Bytes) {
  if (Env->ExceptionCheck())
    return;
#define TYPE(DESCRIPTOR, NAME, ELEMENT)                                        \
  COPY_REGION(Set, DESCRIPTOR, NAME, ELEMENT,                                  \
              reinterpret_cast<const ELEMENT *>(From))
#include "JavaTypes.def"
}

uint64_t JavaArray::identity() {
  Process &Self = Process::get();
  jlong Tag = 0;
  if (!Self.Tools || Self.Tools->GetTag(Array, &Tag))
    return 0;
  if (Tag == 0) {
    Tag = ++Self.LastTag;
    if (Self.Tools->SetTag(Array, Tag))
      return 0;
  }
  return Tag;
}

std::unique_ptr<HostArray> jvm2spirv::toHostArray(JNIEnv *Env, jobject Data,
                                                  char Type, uint64_t Size) {
  if (Type)
    return std::make_unique<JavaArray>(Env, static_cast<jarray>(Data), Type,
                                       Size);
  return std::make_unique<HostArray>(Env->GetDirectBufferAddress(Data), Size);
}
