//===- Transfers.h - Moves bytes between host arrays and a device -*- C++
//-*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_TRANSFERS_H
#define JVM2SPIRV_LIB_RUNTIME_TRANSFERS_H

#include "Context.h"
#include "jvm2spirv/Runtime/HostArray.h"

namespace jvm2spirv {

/// A host array, and how it can be reached at present.
struct HostSide {
  HostArray *Array = nullptr;
  char *Pinned = nullptr; ///< Its address, while the caller has it pinned.
  bool Locked = false;    ///< The device can reach that address directly.
};

struct Span {
  uint64_t HostOffset, DeviceOffset, Size;
};

/// The transfers of one launch. They pass through a ring of page-locked memory
/// in chunks, so that the host copies one while the device moves another. After
/// an error, the lane must be drained.
class Transfers {
public:
  Transfers(Context &Owner, Lane &Queues) : Owner(Owner), Queues(Queues) {}

  /// Makes a ring that suits this many bytes in all. Nothing is in flight.
  Error reserve(uint64_t Bytes);
  Error upload(cl_command_queue, const HostSide &, Location, Span);
  /// The bytes are on the host once finish() has returned.
  Error download(cl_command_queue, const HostSide &, Location, Span,
                 cl_event After = nullptr);
  /// Waits for the queue and for every download.
  Error finish(cl_command_queue);

  /// Whether any host array may have been written.
  bool changedHost() const { return ChangedHost; }
  /// The time spent copying downloads out of the ring.
  uint64_t copyOutNanos() const { return CopyOutNanos; }

private:
  struct Chunk {
    uint64_t RingOffset, Size;
    cl_command_queue Queue;
    /// An event costs as much as a small copy, so only large chunks have one.
    Owned<cl_event> Event = none<cl_event>();
    HostSide Target; ///< For a download.
    uint64_t HostOffset = 0;
  };

  Expected<Chunk &> nextChunk(cl_command_queue, uint64_t Size);
  Error retireOldest(cl_command_queue Finished);
  void copy(bool ToHost, const HostSide &, uint64_t Offset, char *Other,
            uint64_t Size);

  Context &Owner;
  Lane &Queues;
  llvm::MutableArrayRef<char> Ring;
  SmallVector<Chunk, 8> Chunks; ///< Those from Oldest on are in flight.
  size_t Oldest = 0;
  uint64_t CopyOutNanos = 0;
  bool ChangedHost = false;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_TRANSFERS_H
