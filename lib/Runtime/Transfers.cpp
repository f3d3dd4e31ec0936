//===- Transfers.cpp - Moves bytes between host arrays and a device -------===//

#include "Transfers.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;
using namespace jvm2spirv;

static constexpr uint64_t SmallRingBytes = 1 << 20;
static constexpr uint64_t EventBytes = 512 << 10;
static constexpr uint64_t ChunkAlignment = 256;
/// JNI copies a region element by element, which is slower than memcpy.
static constexpr uint64_t PinBytes = 8 << 10;

Error Transfers::reserve(uint64_t Bytes) {
  if (Owner.Info.SharesMemory)
    return Error::success();
  uint64_t Size = Owner.Knobs.StagingBytes;
  if (Bytes <= SmallRingBytes / 2)
    Size = std::min(Size, SmallRingBytes);
  return Queues.staging(Size).moveInto(Ring);
}

void Transfers::copy(bool ToHost, const HostSide &Host, uint64_t Offset,
                     char *Other, uint64_t Size) {
  ChangedHost |= ToHost;
  HostArray &Array = *Host.Array;
  // The collector waits for one piece at most.
  for (uint64_t Done = 0, Piece = 0; Done != Size; Done += Piece) {
    Piece = std::min(Size - Done, Owner.Knobs.ChunkBytes);
    char *Address = Host.Pinned;
    if (!Address &&
        (!Array.isMovable() || (Piece >= PinBytes && Array.mayPin())))
      Address = Array.pin();
    if (!Address && ToHost)
      Array.write(Offset + Done, Other + Done, Piece);
    else if (!Address)
      Array.read(Offset + Done, Other + Done, Piece);
    else if (ToHost)
      Owner.Copier.copy(Address + Offset + Done, Other + Done, Piece);
    else
      Owner.Copier.copy(Other + Done, Address + Offset + Done, Piece);
    if (Address && !Host.Pinned)
      Array.unpin(ToHost);
  }
}

Error Transfers::retireOldest(cl_command_queue Finished) {
  const Driver &CL = Owner.CL;
  Chunk &Old = Chunks[Oldest++];
  if (cl_event Event = Old.Event.get())
    JVM2SPIRV_TRY(CL.call(CL.clWaitForEvents, 1U, &Event));
  else if (Old.Queue != Finished)
    JVM2SPIRV_TRY(CL.call(CL.clFinish, Old.Queue));
  Old.Event.reset();
  if (Old.Target.Array) {
    Clock::time_point Start = Clock::now();
    copy(true, Old.Target, Old.HostOffset, &Ring[Old.RingOffset], Old.Size);
    CopyOutNanos += nanosSince(Start);
  }
  return Error::success();
}

Expected<Transfers::Chunk &> Transfers::nextChunk(cl_command_queue Queue,
                                                  uint64_t Size) {
  Size =
      std::min({Size, Owner.Knobs.ChunkBytes, alignDown(Ring.size() / 2, 8)});
  uint64_t Start = 0;
  if (Oldest != Chunks.size())
    Start =
        alignTo(Chunks.back().RingOffset + Chunks.back().Size, ChunkAlignment);
  if (Start + Size > Ring.size())
    Start = 0;
  auto IsInTheWay = [&](const Chunk &Old) {
    return Old.RingOffset < Start + Size && Start < Old.RingOffset + Old.Size;
  };
  while (any_of(drop_begin(Chunks, Oldest), IsInTheWay))
    JVM2SPIRV_TRY(retireOldest(nullptr));
  return Chunks.emplace_back(Chunk{Start, Size, Queue});
}

Error Transfers::upload(cl_command_queue Queue, const HostSide &Host,
                        Location To, Span Part) {
  const Driver &CL = Owner.CL;
  auto Write = [&](Owned<cl_event> *Event, uint64_t At, uint64_t Size,
                   const char *From) {
    return CL.enqueue(Event, CL.clEnqueueWriteBuffer, Queue, To.Memory,
                      CL_FALSE, Part.DeviceOffset + At, Size, From, 0U,
                      nullptr);
  };
  if (To.Address)
    copy(false, Host, Part.HostOffset, To.Address + Part.DeviceOffset,
         Part.Size);
  if (To.Address || Part.Size == 0)
    return Error::success();
  if (Host.Locked)
    return Write(nullptr, 0, Part.Size, Host.Pinned + Part.HostOffset);

  for (uint64_t At = 0; At != Part.Size;) {
    Expected<Chunk &> Next = nextChunk(Queue, Part.Size - At);
    if (!Next)
      return Next.takeError();
    char *Slot = &Ring[Next->RingOffset];
    copy(false, Host, Part.HostOffset + At, Slot, Next->Size);
    bool IsLarge = Next->Size >= EventBytes;
    JVM2SPIRV_TRY(
        Write(IsLarge ? &Next->Event : nullptr, At, Next->Size, Slot));
    if (IsLarge)
      JVM2SPIRV_TRY(CL.call(CL.clFlush, Queue));
    At += Next->Size;
  }
  return Error::success();
}

Error Transfers::download(cl_command_queue Queue, const HostSide &Host,
                          Location From, Span Part, cl_event After) {
  const Driver &CL = Owner.CL;
  auto Read = [&](Owned<cl_event> *Event, uint64_t At, uint64_t Size,
                  char *To) {
    return CL.enqueue(Event, CL.clEnqueueReadBuffer, Queue, From.Memory,
                      CL_FALSE, Part.DeviceOffset + At, Size, To,
                      After ? 1U : 0U, After ? &After : nullptr);
  };
  if (From.Address)
    copy(true, Host, Part.HostOffset, From.Address + Part.DeviceOffset,
         Part.Size);
  if (From.Address || Part.Size == 0)
    return Error::success();
  if (Host.Locked) {
    ChangedHost = true;
    return Read(nullptr, 0, Part.Size, Host.Pinned + Part.HostOffset);
  }

  for (uint64_t At = 0; At != Part.Size;) {
    Expected<Chunk &> Next = nextChunk(Queue, Part.Size - At);
    if (!Next)
      return Next.takeError();
    Next->Target = Host;
    Next->HostOffset = Part.HostOffset + At;
    bool IsLarge = Next->Size >= EventBytes;
    JVM2SPIRV_TRY(Read(IsLarge ? &Next->Event : nullptr, At, Next->Size,
                       &Ring[Next->RingOffset]));
    if (IsLarge)
      JVM2SPIRV_TRY(CL.call(CL.clFlush, Queue));
    At += Next->Size;
  }
  return Error::success();
}

Error Transfers::finish(cl_command_queue Queue) {
  // Large downloads are copied out while later ones are still moving.
  auto IsLargeDownload = [](const Chunk &Each) {
    return Each.Event && Each.Target.Array;
  };
  while (any_of(drop_begin(Chunks, Oldest), IsLargeDownload))
    JVM2SPIRV_TRY(retireOldest(nullptr));
  JVM2SPIRV_TRY(Owner.CL.call(Owner.CL.clFinish, Queue));
  while (Oldest != Chunks.size())
    JVM2SPIRV_TRY(retireOldest(Queue));
  Chunks.clear();
  Oldest = 0;
  return Error::success();
}
