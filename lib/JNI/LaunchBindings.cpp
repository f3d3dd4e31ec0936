//===- LaunchBindings.cpp - Launching, for Java ---------------------------===//

#include "JavaArray.h"
#include "JavaProgram.h"
#include "Process.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {
/// The layout of the words, as in NativeLaunch.java.
enum Word : uint8_t {
  Dimensions = 0,
  Global = 1,
  Local = 4,
  Passes = 7,
  MustCopy = 8,
  Timed = 9,
  Results = 10,
  Arguments = 18,
};
/// Any other tag is the descriptor of an array's elements.
enum Tag : uint8_t { ValueTag, BufferTag, BytesTag };

struct JavaArguments {
  SmallVector<ArgumentValue, 32> Values;
  SmallVector<std::unique_ptr<HostArray>, 16> Arrays;
  SmallVector<std::shared_ptr<Buffer>, 16> Buffers;

  /// False if an exception is pending.
  bool read(JNIEnv *Env, ArrayRef<jlong> Words, jobjectArray Data) {
    auto Count = static_cast<jsize>(Words.size() / 2);
    constexpr jint SpareReferences = 16;
    if (Env->ExceptionCheck() ||
        Env->EnsureLocalCapacity(Count + SpareReferences))
      return false;
    for (jsize I = 0; I != Count; ++I, Words = Words.drop_front(2)) {
      jlong Kind = Words[0], Value = Words[1];
      ArgumentValue &Made = Values.emplace_back(ArgumentValue{Value});
      if (Kind == BufferTag) {
        Buffers.push_back(Process::get().Objects.get<Buffer>(Env, Value));
        Made.Resident = Buffers.back().get();
      } else if (Kind != ValueTag) {
        Arrays.push_back(
            toHostArray(Env, Env->GetObjectArrayElement(Data, I),
                        static_cast<char>(Kind == BytesTag ? 0 : Kind), Value));
        Made.Host = Arrays.back().get();
      }
      if (Kind != ValueTag && Env->ExceptionCheck())
        return false;
    }
    return true;
  }
};
} // namespace

static bool askForNextPass(JNIEnv *Env, jobject Predicate, unsigned Pass) {
  if (Env->ExceptionCheck())
    return false;
  jclass Class = Env->GetObjectClass(Predicate);
  jmethodID Test = Env->GetMethodID(Class, "test", "(I)Z");
  Env->DeleteLocalRef(Class);
  bool Continues = Test && Env->CallBooleanMethod(Predicate, Test, Pass);
  return !Env->ExceptionCheck() && Continues;
}

static jobjectArray report(JNIEnv *Env, jlongArray Words,
                           const LaunchResult &R) {
  if (Env->ExceptionCheck())
    return nullptr;
  const uint64_t Figures[] = {
      R.OutputLost,    R.Passes,        R.UploadNanos,     R.KernelNanos,
      R.DownloadNanos, R.BytesUploaded, R.BytesDownloaded, R.InPlace};
  static_assert(std::size(Figures) == Arguments - Results);
  Env->SetLongArrayRegion(Words, Results, std::size(Figures),
                          reinterpret_cast<const jlong *>(Figures));
  if (R.Failure.empty() && R.Output.empty())
    return nullptr;
  jobjectArray Records = newArray(Env, "[J", 2);
  if (!R.Failure.empty())
    moveElement(Env, Records, 0, toJava(Env, R.Failure));
  if (!R.Output.empty())
    moveElement(Env, Records, 1, toJava(Env, R.Output));
  return Records;
}

JVM2SPIRV_NATIVE(jobjectArray, launch, jlong Handle, jlongArray JavaWords,
                 jobjectArray Data, jobject NextPass) {
  Process::Busy Launching;
  auto Found = Process::get().Objects.get<JavaProgram>(Env, Handle);
  if (!Found)
    return nullptr;
  SmallVector<jlong, 128> Words(Arguments +
                                2 * Found->Built->interface().Arguments.size());
  Env->GetLongArrayRegion(JavaWords, 0, static_cast<jsize>(Words.size()),
                          Words.data());
  JavaArguments Bound;
  if (!Bound.read(Env, ArrayRef(Words).drop_front(Arguments), Data))
    return nullptr;

  auto Ask = [&](unsigned Pass) {
    return !NextPass || askForNextPass(Env, NextPass, Pass);
  };
  Expected<LaunchResult> Result = Found->Built->launch(
      {.Dimensions = static_cast<unsigned>(Words[Dimensions]),
       .Global = {Words[Global], Words[Global + 1], Words[Global + 2]},
       .Local = {Words[Local], Words[Local + 1], Words[Local + 2]},
       .Arguments = Bound.Values,
       .Passes = static_cast<unsigned>(std::max<jlong>(Words[Passes], 0)),
       .NextPass = Ask,
       .MustCopy = Words[MustCopy] != 0,
       .Timed = Words[Timed] != 0});
  if (Result)
    return report(Env, JavaWords, *Result);
  throwError(Env, Result.takeError());
  return nullptr;
}
