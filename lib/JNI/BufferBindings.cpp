//===- BufferBindings.cpp - Device buffers and host pages, for Java -------===//

#include "JavaArray.h"
#include "Process.h"
#include "jvm2spirv/Runtime/Buffer.h"
#include "llvm/Support/MathExtras.h"
#include <sys/mman.h>

using namespace llvm;
using namespace jvm2spirv;

JVM2SPIRV_NATIVE(jlong, createBuffer, jobject Owner, jint DeviceIndex,
                 jlong Size) {
  Process::Busy Allocating;
  Process &Self = Process::get();
  auto Made = Buffer::create(Self.devices()[DeviceIndex], Size);
  if (Made)
    return Self.Objects.add(Env, Owner,
                            std::shared_ptr<Buffer>(std::move(*Made)));
  throwError(Env, Made.takeError());
  return 0;
}

JVM2SPIRV_NATIVE(void, transfer, jlong Handle, jboolean Upload, jlong Offset,
                 jobject Data, jchar Type, jlong DataOffset, jlong Size) {
  Process::Busy Copying;
  auto Target = Process::get().Objects.get<Buffer>(Env, Handle);
  if (!Target || Size == 0)
    return;
  auto Host =
      toHostArray(Env, Data, static_cast<char>(Type), DataOffset + Size);
  throwError(Env, Upload ? Target->write(Offset, *Host, DataOffset, Size)
                         : Target->read(Offset, *Host, DataOffset, Size));
}

JVM2SPIRV_NATIVE(void, copyBuffer, jlong FromHandle, jlong FromOffset,
                 jlong ToHandle, jlong ToOffset, jlong Size) {
  Process::Busy Copying;
  auto From = Process::get().Objects.get<Buffer>(Env, FromHandle);
  auto To = Process::get().Objects.get<Buffer>(Env, ToHandle);
  if (From && To)
    throwError(Env, From->copyTo(FromOffset, *To, ToOffset, Size));
}

JVM2SPIRV_NATIVE(jobjectArray, mapPages, jlong Size, jint ChunkSize) {
  void *Address = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Address == MAP_FAILED) {
    throwNew(Env, "java/lang/OutOfMemoryError",
             "cannot allocate " + std::to_string(Size) + " bytes off the heap");
    return nullptr;
  }
  madvise(Address, Size, MADV_HUGEPAGE);
  std::shared_ptr<void> Pages(Address, [Size](void *At) { munmap(At, Size); });
  jobjectArray Chunks =
      newArray(Env, "java/nio/ByteBuffer", divideCeil(Size, ChunkSize));
  for (jlong At = 0; At < Size && !Env->ExceptionCheck(); At += ChunkSize) {
    jobject Chunk =
        Env->NewDirectByteBuffer(static_cast<char *>(Address) + At,
                                 std::min<jlong>(ChunkSize, Size - At));
    if (!Env->ExceptionCheck() && Process::get().Objects.add(Env, Chunk, Pages))
      moveElement(Env, Chunks, At / ChunkSize, Chunk);
  }
  return Chunks;
}

JVM2SPIRV_NATIVE(void, discardPages, jobject First, jlong Size) {
  madvise(Env->GetDirectBufferAddress(First), Size, MADV_DONTNEED);
}
