//===- KernelArguments.cpp - Enqueues the slices of a plan ----------------===//

#include "KernelArguments.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace jvm2spirv;

KernelArguments::~KernelArguments() { release(); }

void KernelArguments::release() {
  if (Object.Handle)
    Kernel.giveBack(Entry, std::move(Object));
  while (!Scratch.empty())
    Kernel.Owner.giveBack(Scratch.pop_back_val());
}

Error KernelArguments::adopt(const LaunchPlan &Plan) {
  release();
  Entry = Plan.EntryNumber;
  JVM2SPIRV_TRY(Kernel.takeKernel(Entry, Object));
  return allocateScratch(Plan);
}

Error KernelArguments::allocateScratch(const LaunchPlan &Plan) {
  SmallVector<unsigned, 2> Numbers;
  uint64_t PerGroup = 0;
  for (auto [Number, A] : enumerate(Kernel.Interface.Arguments)) {
    if (A.Kind != ArgumentKind::Scratch || A.Space == AddressSpace::Local)
      continue;
    Numbers.push_back(Number);
    PerGroup = SaturatingAdd(PerGroup, Plan.bytesPerGroup(Number));
  }
  MaxGroups = volume(Plan.Groups);
  if (Numbers.empty())
    return Error::success();

  Context &Owner = Kernel.Owner;
  if (Plan.isSliceable())
    MaxGroups =
        std::clamp<uint64_t>(Owner.Knobs.ScratchBytes / PerGroup, 1, MaxGroups);
  uint64_t Bytes = SaturatingMultiply(PerGroup, MaxGroups);
  if (Bytes > Owner.Info.MaxAllocation)
    return make_error<LimitError>(
        formatv("the arrays that the kernel allocates need {0} bytes at once, "
                "over the limit of {1} on {2} (CL_DEVICE_MAX_MEM_ALLOC_SIZE)",
                Bytes, Owner.Info.MaxAllocation, Owner.Info.Name));
  for (unsigned Number : Numbers) {
    auto Made = Owner.take(Plan.bytesPerGroup(Number) * MaxGroups);
    if (!Made)
      return Made.takeError();
    Places[Number] = (*Made)->location();
    Scratch.push_back(std::move(*Made));
  }
  return Error::success();
}

Error KernelArguments::set(cl_uint Number, const LaunchPlan &Plan,
                           const Slice &Part) {
  const Driver &CL = Kernel.Owner.CL;
  const Argument &A = Kernel.Interface.Arguments[Number];
  const Location &Place = Places[Number];
  cl_kernel Handle = Object.Handle.get();
  std::optional<uint64_t> Before = std::exchange(Object.Held[Number], {});
  auto Set = [&](uint64_t Identity, size_t Size, const void *Value) -> Error {
    if (Before != Identity)
      JVM2SPIRV_TRY(CL.call(CL.clSetKernelArg, Handle, Number, Size, Value));
    Object.Held[Number] = Identity;
    return Error::success();
  };
  if (A.Space == AddressSpace::Local) {
    uint64_t Bytes = Plan.bytesPerGroup(Number);
    return Set(Bytes, Bytes, nullptr);
  }
  if (A.isBuffer() && Place.Address)
    return CL.call(CL.clSetKernelArgSVMPointer, Handle, Number, Place.Address);
  if (A.isBuffer())
    return Set(Place.Serial, sizeof(cl_mem), &Place.Memory);

  int64_t Bits = Request.Arguments[Number].Bits;
  if (A.Kind == ArgumentKind::PassId)
    Bits = Plan.Pass;
  else if (A.Kind == ArgumentKind::GlobalSize)
    Bits = Request.Global[A.Dimension];
  else if (A.Kind == ArgumentKind::GroupOffset)
    Bits = static_cast<int64_t>(Part.Offset[A.Dimension]);
  else if (A.Kind == ArgumentKind::Computed && A.Size)
    Bits = Plan.evaluate(*A.Size, Plan.whole()).value_or(0);
  // Host and device are little-endian, so a narrower value is a prefix.
  return Set(Bits, sizeInBytes(A.Type), &Bits);
}

Error KernelArguments::enqueue(cl_command_queue Queue, const LaunchPlan &Plan,
                               const Slice &Part, cl_event After,
                               Owned<cl_event> *Done) {
  for (cl_uint Number = 0; Number != Places.size(); ++Number)
    JVM2SPIRV_TRY(set(Number, Plan, Part));
  Triple Items;
  cl_uint Dimensions = Request.Dimensions;
  for (unsigned D = 0; D != 3; ++D) {
    Items[D] = Part.Count[D] * Plan.Group[D];
    Dimensions = Items[D] > 1 ? std::max(Dimensions, D + 1) : Dimensions;
  }
  const Driver &CL = Kernel.Owner.CL;
  return CL.enqueue(Done, CL.clEnqueueNDRangeKernel, Queue, Object.Handle.get(),
                    Dimensions, nullptr, Items.data(), Plan.Group.data(),
                    After ? 1U : 0U, After ? &After : nullptr);
}
