//===- HostBindings.cpp - The host arrays of one launch -------------------===//

#include "HostBindings.h"

using namespace llvm;
using namespace jvm2spirv;

/// Locking a larger array would hold the collector off for over half a second.
static constexpr uint64_t MaxLockedBytes = uint64_t(1) << 30;

HostBindings::HostBindings(BuiltProgram &Kernel, const LaunchRequest &Request,
                           Transfers &Mover, LaunchResult &Result)
    : Kernel(Kernel), Mover(Mover), Result(Result) {
  for (auto [Number, A] : enumerate(Kernel.Interface.Arguments)) {
    HostArray *Array = Request.Arguments[Number].Host;
    if (Array && Array->size() != 0 && A.isBuffer() &&
        A.Space != AddressSpace::Local)
      Bindings.push_back({static_cast<unsigned>(Number), &A, {Array}});
  }
}

HostBindings::~HostBindings() {
  unpin();
  for (Binding &B : Bindings)
    if (B.Storage)
      Kernel.Owner.giveBack(std::move(B.Storage));
}

bool HostBindings::Binding::goesUp() const {
  return !Direct && !Touched.Overwritten &&
         (Description->Reads || Description->Writes);
}

void HostBindings::measure(const LaunchPlan &Plan, bool Everything) {
  for (Binding &B : Bindings) {
    uint64_t Size = B.Host.Array->size();
    B.Touched = Everything
                    ? Extent{0, Size}
                    : touchedBy(Plan, Plan.whole(), *B.Description, Size);
    B.Parts = cutExtent(B.Touched, B.Touched);
  }
}

uint64_t HostBindings::movableBytes() const {
  uint64_t Bytes = 0;
  for (const Binding &B : Bindings)
    Bytes += B.Host.Array->isMovable() ? B.Touched.size() : 0;
  return Bytes;
}

uint64_t HostBindings::trafficBytes() const {
  uint64_t Bytes = 0;
  for (const Binding &B : Bindings)
    Bytes += (B.goesUp() + B.comesDown()) * B.Touched.size();
  return Bytes;
}

bool HostBindings::mayPin() const {
  return all_of(Bindings,
                [](const Binding &B) { return B.Host.Array->mayPin(); });
}

bool HostBindings::pin() {
  for (Binding &B : Bindings) {
    if (B.Host.Pinned || !B.Host.Array->isMovable())
      continue;
    B.Host.Pinned = B.Host.Array->pin();
    if (!B.Host.Pinned) {
      unpin();
      return false;
    }
  }
  return true;
}

void HostBindings::unpin() {
  for (Binding &B : reverse(Bindings)) {
    if (B.Host.Pinned)
      B.Host.Array->unpin(B.Description->Writes);
    B.Host = {B.Host.Array};
  }
}

bool HostBindings::lockPages(cl_command_queue Queue) {
  Context &Owner = Kernel.Owner;
  SmallVector<uint64_t, 8> Identities;
  for (const Binding &B : Bindings) {
    // Locking is paid for by the page, whether or not that is touched.
    uint64_t Size = B.Host.Array->size();
    bool Pays =
        B.Touched.size() >= std::max(Owner.Knobs.PageLockBytes, Size / 4);
    Identities.push_back(
        Pays && Size <= MaxLockedBytes ? B.Host.Array->identity() : 0);
  }
  if (count(Identities, 0U) == std::ssize(Identities) || !pin())
    return false;
  bool Any = false;
  for (auto [B, Identity] : zip_equal(Bindings, Identities)) {
    HostArray &Array = *B.Host.Array;
    if (Identity)
      B.Pages = Owner.LockedPages.find(
          Owner, Queue, {Identity, Array.epoch(), B.Host.Pinned, Array.size()});
    B.Host.Locked = B.Pages != nullptr;
    Any |= B.Host.Locked;
  }
  if (!Any)
    unpin();
  return Any;
}

Error HostBindings::allocate(bool InPlace) {
  constexpr uintptr_t DriverAlignment = 128;
  for (Binding &B : Bindings) {
    HostArray &Array = *B.Host.Array;
    B.Direct = InPlace && Array.isMovable();
    if (Kernel.Owner.Info.SharesMemory && !Array.isMovable()) {
      B.Place.Address = Array.pin();
      uintptr_t Alignment =
          Kernel.NeedsAlignedBuffers ? DriverAlignment : sizeof(int64_t);
      B.Direct = reinterpret_cast<uintptr_t>(B.Place.Address) % Alignment == 0;
    }
    if (B.Direct)
      continue;
    JVM2SPIRV_TRY(Kernel.Owner.take(Array.size()).moveInto(B.Storage));
    B.Place = B.Storage->location();
  }
  return Mover.reserve(trafficBytes());
}

void HostBindings::locate(MutableArrayRef<Location> Places) const {
  for (const Binding &B : Bindings)
    Places[B.Number] =
        B.Direct && B.Host.Pinned ? Location{B.Host.Pinned} : B.Place;
}

bool HostBindings::writesInPlace() const {
  return any_of(Bindings, [](const Binding &B) {
    return B.Direct && B.Description->Writes;
  });
}

void HostBindings::cut(const LaunchPlan &Plan, ArrayRef<Slice> Slices) {
  for (Binding &B : Bindings) {
    SmallVector<Extent, 16> Parts;
    for (const Slice &Part : Slices)
      Parts.push_back(
          touchedBy(Plan, Part, *B.Description, B.Host.Array->size()));
    B.Parts = cutExtent(B.Touched, Parts);
  }
}

uint64_t HostBindings::unhiddenBytes() const {
  uint64_t Bytes = 0;
  for (const Binding &B : Bindings) {
    Bytes += B.goesUp() ? B.Parts.Arrived[1] - B.Touched.Begin : 0;
    Bytes += B.comesDown() ? B.Touched.End - B.Parts.Left.end()[-2] : 0;
  }
  return Bytes;
}

static Span spanOf(ArrayRef<uint64_t> Bounds, size_t Number) {
  return {Bounds[Number], Bounds[Number], Bounds[Number + 1] - Bounds[Number]};
}

Error HostBindings::upload(cl_command_queue Queue, size_t SliceNumber) {
  for (const Binding &B : Bindings) {
    if (!B.goesUp())
      continue;
    Span Part = spanOf(B.Parts.Arrived, SliceNumber);
    JVM2SPIRV_TRY(Mover.upload(Queue, B.Host, B.Place, Part));
    Result.BytesUploaded += Part.Size;
  }
  return Error::success();
}

Error HostBindings::download(cl_command_queue Queue, size_t SliceNumber,
                             cl_event After) {
  for (const Binding &B : Bindings) {
    if (!B.comesDown())
      continue;
    Span Part = spanOf(B.Parts.Left, SliceNumber);
    JVM2SPIRV_TRY(Mover.download(Queue, B.Host, B.Place, Part, After));
    Result.BytesDownloaded += Part.Size;
  }
  return Error::success();
}
