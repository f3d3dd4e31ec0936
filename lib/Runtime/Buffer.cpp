//===- Buffer.cpp - Bytes that stay on a device ---------------------------===//

#include "jvm2spirv/Runtime/Buffer.h"
#include "Transfers.h"
#include <cstring>

using namespace llvm;
using namespace jvm2spirv;

Buffer::Buffer(Context &Owner, std::unique_ptr<Allocation> Storage)
    : Owner(Owner), Storage(std::move(Storage)) {}
Buffer::~Buffer() = default;

/// Lets \p Enqueue fill a queue, and waits for it.
static Error
onQueue(Context &Owner,
        function_ref<Error(cl_command_queue, Transfers &)> Enqueue) {
  std::unique_ptr<Lane> Queues;
  JVM2SPIRV_TRY(Owner.takeLane().moveInto(Queues));
  cl_command_queue Queue = nullptr;
  JVM2SPIRV_TRY(Queues->queue(Lane::Queue::Plain).moveInto(Queue));
  Transfers Mover(Owner, *Queues);
  Error Failed = Enqueue(Queue, Mover);
  if (!Failed)
    Failed = Mover.finish(Queue);
  if (Failed)
    Queues->drain();
  else
    Owner.giveBack(std::move(Queues));
  return Failed;
}

static Error zero(Context &Owner, const Allocation &Storage) {
  Location At = Storage.location();
  if (At.Address && !Storage.isMapped())
    memset(At.Address, 0, Storage.size());
  if (At.Address)
    return Error::success();
  return onQueue(Owner, [&](cl_command_queue Queue, Transfers &) {
    const cl_uint Zero = 0;
    return Owner.CL.enqueue(nullptr, Owner.CL.clEnqueueFillBuffer, Queue,
                            At.Memory, &Zero, sizeof(Zero), size_t(0),
                            Storage.size(), 0U, nullptr);
  });
}

Expected<std::unique_ptr<Buffer>> Buffer::create(Device &Target,
                                                 uint64_t Size) {
  Context &Owner = Target.context();
  JVM2SPIRV_TRY(Owner.open());
  return Owner.retryWithRoom([&]() -> Expected<std::unique_ptr<Buffer>> {
    std::unique_ptr<Allocation> Storage;
    JVM2SPIRV_TRY(Allocation::create(Owner, Size).moveInto(Storage));
    JVM2SPIRV_TRY(zero(Owner, *Storage));
    return std::make_unique<Buffer>(Owner, std::move(Storage));
  });
}

Error Buffer::write(uint64_t Offset, HostArray &From, uint64_t FromOffset,
                    uint64_t Size) {
  return markChanged(
      onQueue(Owner, [&](cl_command_queue Queue, Transfers &Mover) {
        JVM2SPIRV_TRY(Mover.reserve(Size));
        return Mover.upload(Queue, {&From}, Storage->location(),
                            {FromOffset, Offset, Size});
      }));
}

Error Buffer::read(uint64_t Offset, HostArray &To, uint64_t ToOffset,
                   uint64_t Size) {
  return markChanged(
      onQueue(Owner, [&](cl_command_queue Queue, Transfers &Mover) {
        JVM2SPIRV_TRY(Mover.reserve(Size));
        return Mover.download(Queue, {&To}, Storage->location(),
                              {ToOffset, Offset, Size});
      }));
}

Error Buffer::copyTo(uint64_t Offset, Buffer &To, uint64_t ToOffset,
                     uint64_t Size) {
  Location Source = Storage->location(), Target = To.Storage->location();
  bool Overlaps =
      &To == this && Offset < ToOffset + Size && ToOffset < Offset + Size;
  if (Source.Address && Overlaps)
    memmove(Target.Address + ToOffset, Source.Address + Offset, Size);
  else if (Source.Address)
    Owner.Copier.copy(Target.Address + ToOffset, Source.Address + Offset, Size);
  if (Source.Address || Size == 0)
    return Error::success();

  // OpenCL refuses ranges that overlap.
  std::unique_ptr<Allocation> Between;
  if (Overlaps)
    JVM2SPIRV_TRY(Allocation::create(Owner, Size).moveInto(Between));
  return markChanged(onQueue(Owner, [&](cl_command_queue Queue, Transfers &) {
    auto Copy = [&](cl_mem From, size_t FromOffset, cl_mem Into, size_t At) {
      return Owner.CL.enqueue(nullptr, Owner.CL.clEnqueueCopyBuffer, Queue,
                              From, Into, FromOffset, At, Size, 0U, nullptr);
    };
    if (!Between)
      return Copy(Source.Memory, Offset, Target.Memory, ToOffset);
    JVM2SPIRV_TRY(Copy(Source.Memory, Offset, Between->location().Memory, 0));
    return Copy(Between->location().Memory, 0, Target.Memory, ToOffset);
  }));
}
