//===- LaunchPlan.cpp - Which entry to launch, in what groups -------------===//

#include "LaunchPlan.h"
#include "PoCL.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr uint64_t UsualGroupSize = 256, LargeGroupSize = 512;
static constexpr uint64_t WarpSize = 32;
/// NVIDIA's limit on the groups of dimensions 1 and 2.
static constexpr uint64_t MaxOuterGroups = 65535;

uint64_t jvm2spirv::volume(const Triple &Sizes) {
  return SaturatingMultiply(SaturatingMultiply(Sizes[0], Sizes[1]), Sizes[2]);
}

static uint64_t largestDivisor(uint64_t Of, uint64_t Limit) {
  uint64_t Divisor = std::clamp<uint64_t>(Limit, 1, Of);
  while (Of % Divisor != 0)
    --Divisor;
  return Divisor;
}

/// As large as still leaves every compute unit some groups. A CPU's driver may
/// compile again for each size, so there are few.
static uint64_t wantedGroupSize(const DeviceInfo &Info, uint64_t Items) {
  uint64_t PerUnit = Items / Info.ComputeUnits;
  if (!Info.Traits.IsCPU)
    return PerUnit >= 8 * UsualGroupSize ? UsualGroupSize
           : PerUnit >= 128              ? 128
                                         : WarpSize;
  if (PerUnit >= 16 * UsualGroupSize)
    return UsualGroupSize;
  return PerUnit >= 32 ? 16 : 1;
}

Triple LaunchPlan::freeGroup(const Triple &Items) const {
  const DeviceInfo &Info = Kernel->Owner.Info;
  bool Observed = Kernel->Interface.ObservesGroup;
  const auto &Preferred = entry().PreferredGroup;
  uint64_t Limit = Kernel->Entries[EntryNumber].Limits.MaxGroupSize;
  uint64_t Room = Limit;
  if (!Preferred[0])
    Room = std::min(Limit, Observed ? UsualGroupSize
                                    : wantedGroupSize(Info, volume(Items)));
  // Where work-items walk rows of their own, as in a sparse product, fewer and
  // larger groups keep more of what they gather in the cache. Only an entry
  // that has another after it may risk a refusal.
  if (!Preferred[0] && !Observed && entry().LoopsOnData && entry().When &&
      Info.Traits.Format == BinaryFormat::PTX && Request->Dimensions == 1 &&
      Items[0] / Info.ComputeUnits >= 16 * LargeGroupSize)
    Room = std::min(groupLimit(), LargeGroupSize);
  if (uint64_t Tuned = Kernel->Owner.Knobs.GroupSize;
      Tuned && !Preferred[0] && !Observed)
    Room = std::min(groupLimit(), Tuned);
  Triple Size = {1, 1, 1};
  for (unsigned D = 0; D != Request->Dimensions; ++D) {
    uint64_t Most = std::clamp<uint64_t>(Room, 1, Info.MaxItemSizes[D]);
    if (Preferred[D])
      Most = std::min<uint64_t>(Most, Preferred[D]);
    else if (Preferred[0])
      Most = 1;
    else if (D == 0 && !Info.Traits.IsCPU &&
             Items[1] * Items[2] * WarpSize >= Room)
      Most = std::min(Most, WarpSize); // A tile shares more data than a row.
    if (Observed || !Kernel->HasGlobalSize[D])
      Size[D] = largestDivisor(Items[D], Most);
    else
      Size[D] = Preferred[D] ? Most : std::min(Most, llvm::bit_ceil(Items[D]));
    Room /= Size[D];
  }
  return Size;
}

/// False if this entry cannot give the groups that the kernel must see.
bool LaunchPlan::chooseGroup() {
  const auto &Coarsening = entry().Coarsening;
  bool IsCoarse = any_of(Coarsening, [](unsigned Each) { return Each > 1; });
  bool Observed = Kernel->Interface.ObservesGroup;
  Triple Items;
  for (unsigned D = 0; D != 3; ++D) {
    Items[D] = divideCeil(Request->Global[D], Observed ? 1 : Coarsening[D]);
    Group[D] = Request->Local[D];
  }
  if (!Request->Local[0] || (IsCoarse && !Observed)) {
    const Triple &Required = Kernel->Entries[EntryNumber].RequiredGroup;
    Group = Required[0] ? Required : freeGroup(Items);
  }
  for (unsigned D = 0; D != 3; ++D) {
    Groups[D] = divideCeil(Items[D], Group[D]);
    if (Items[D] % Group[D] != 0 && (Observed || !Kernel->HasGlobalSize[D]))
      return false;
    // The group that a kernel sees is the same in every entry.
    if (Observed && Group[D] % Coarsening[D] != 0)
      return false;
    Group[D] /= Observed ? Coarsening[D] : 1;
  }
  return true;
}

Error LaunchPlan::checkGroup(const Triple &Size, uint64_t Limit) const {
  const DeviceInfo &Info = Kernel->Owner.Info;
  if (volume(Size) > Limit)
    return make_error<LimitError>(formatv(
        "a group of {0} work-items is over the limit of {1} {2}on {3} ({4})",
        volume(Size), Limit,
        Limit < Info.MaxGroupSize ? "for this kernel " : "", Info.Name,
        Limit < Info.MaxGroupSize ? "CL_KERNEL_WORK_GROUP_SIZE"
                                  : "CL_DEVICE_MAX_WORK_GROUP_SIZE"));
  for (unsigned D = 0; D != 3; ++D)
    if (Size[D] > Info.MaxItemSizes[D])
      return make_error<LimitError>(formatv(
          "a group of {0} work-items in dimension {1} is over the limit "
          "of {2} on {3} (CL_DEVICE_MAX_WORK_ITEM_SIZES)",
          Size[D], D, Info.MaxItemSizes[D], Info.Name));
  return Error::success();
}

/// NVIDIA's driver says 256 of every kernel, and refuses the launch itself if
/// the registers do not suffice.
uint64_t LaunchPlan::groupLimit() const {
  const DeviceInfo &Info = Kernel->Owner.Info;
  const BuiltEntry &Built = Kernel->Entries[EntryNumber];
  return Info.Traits.Format == BinaryFormat::PTX && !Built.KeepsToLimit
             ? Info.MaxGroupSize
             : Built.Limits.MaxGroupSize;
}

bool LaunchPlan::giveUpGroup(BuiltProgram &Kernel, const LaunchPlan &Refused) {
  BuiltEntry &Built = Kernel.Entries[Refused.EntryNumber];
  if (volume(Refused.Group) <= Built.Limits.MaxGroupSize ||
      &Built == &Kernel.Entries.back())
    return false;
  std::scoped_lock Hold(Kernel.Lock);
  Built.KeepsToLimit = true;
  Kernel.LastValues.clear();
  return true;
}

Error LaunchPlan::checkLimits() const {
  const DeviceInfo &Info = Kernel->Owner.Info;
  const KernelLimits &Limits = Kernel->Entries[EntryNumber].Limits;
  Triple Asked = {};
  copy(Request->Local, Asked.begin());
  JVM2SPIRV_TRY(checkGroup(Asked, Info.MaxGroupSize));
  JVM2SPIRV_TRY(checkGroup(Group, groupLimit()));
  uint64_t Bytes = 0;
  for (auto [Number, A] : enumerate(Kernel->Interface.Arguments))
    if (A.Space == AddressSpace::Local)
      Bytes = SaturatingAdd(Bytes, bytesPerGroup(Number));
  Bytes = SaturatingAdd(Bytes, Limits.LocalMemory);
  if (Bytes > Info.LocalMemory)
    return make_error<LimitError>(
        formatv("the kernel needs {0} bytes of local memory, over the limit of "
                "{1} on {2} (CL_DEVICE_LOCAL_MEM_SIZE)",
                Bytes, Info.LocalMemory, Info.Name));
  return Error::success();
}

Error LaunchPlan::chooseEntry() {
  for (; EntryNumber != Kernel->Entries.size(); ++EntryNumber) {
    const std::optional<LaunchExpr> &When = entry().When;
    if (!chooseGroup() || (When && evaluate(*When, whole()).value_or(0) == 0))
      continue;
    Error OverLimit = checkLimits();
    if (!OverLimit || EntryNumber + 1 == Kernel->Entries.size())
      return OverLimit;
    consumeError(std::move(OverLimit));
  }
  return make_error<LimitError>("the kernel has no entry for this range and "
                                "group size");
}

Expected<LaunchPlan> LaunchPlan::choose(BuiltProgram &Kernel,
                                        const LaunchRequest &Request,
                                        unsigned Pass) {
  LaunchPlan Plan(Kernel, Request);
  Plan.Pass = Pass;
  // Preconditions can take longer to evaluate than a launch takes to enqueue.
  SmallVector<int64_t, 64> Values = {Pass, Request.Dimensions};
  append_range(Values, Request.Global);
  append_range(Values, Request.Local);
  for (auto [A, Value] :
       zip_equal(Kernel.Interface.Arguments, Request.Arguments))
    if (!A.isBuffer() || A.Space == AddressSpace::Local)
      Values.push_back(Value.Bits);
  std::scoped_lock Hold(Kernel.Lock);
  if (Values == Kernel.LastValues) {
    Plan.EntryNumber = Kernel.LastEntry;
    Plan.chooseGroup();
    return Plan;
  }
  JVM2SPIRV_TRY(Plan.chooseEntry());
  // PoCL compiles once more for each size of group.
  if (auto &Known = Kernel.Entries[Plan.EntryNumber].LaunchedGroups;
      pocl::isPlatform(Kernel.Owner.PlatformName) &&
      !Known.contains(Plan.Group)) {
    JVM2SPIRV_TRY(pocl::checkCacheFolder());
    Known.insert(Plan.Group);
  }
  Kernel.LastValues.assign(Values.begin(), Values.end());
  Kernel.LastEntry = Plan.EntryNumber;
  return Plan;
}

bool LaunchPlan::isSliceable() const {
  for (unsigned D = 0; D != 3; ++D)
    if (Groups[D] > 1 && !Kernel->HasGroupOffset[D])
      return false;
  return true;
}

Slice LaunchPlan::sliceAt(uint64_t Start, uint64_t MaxGroups) const {
  if (!isSliceable())
    return whole();
  Slice Next;
  Next.Offset = {Start % Groups[0], Start / Groups[0] % Groups[1],
                 Start / Groups[0] / Groups[1]};
  uint64_t Room = std::max<uint64_t>(MaxGroups, 1);
  for (unsigned D = 0; D != 3; ++D) {
    Next.Count[D] = std::min(Room, Groups[D] - Next.Offset[D]);
    if (D != 0 && !Kernel->Owner.Info.Traits.IsCPU)
      Next.Count[D] = std::min(Next.Count[D], MaxOuterGroups);
    // A slice grows into the next dimension only if it fills this one.
    if (Next.Count[D] != Groups[D])
      break;
    Room /= Groups[D];
  }
  return Next;
}

std::optional<int64_t> LaunchPlan::evaluate(const LaunchExpr &E,
                                            const Slice &Part) const {
  auto ValueOf = [this](StringRef Name) -> std::optional<int64_t> {
    auto Found = Kernel->ArgumentNumbers.find(Name);
    if (Found == Kernel->ArgumentNumbers.end())
      return std::nullopt;
    const Argument &A = Kernel->Interface.Arguments[Found->second];
    if (A.isBuffer() || A.Kind == ArgumentKind::GroupOffset ||
        A.Kind == ArgumentKind::Computed)
      return std::nullopt;
    if (A.Kind == ArgumentKind::PassId)
      return Pass;
    if (A.Kind == ArgumentKind::GlobalSize)
      return Request->Global[A.Dimension];
    return Request->Arguments[Found->second].Bits;
  };
  LaunchFacts Facts{ValueOf, Request->Global};
  for (unsigned D = 0; D != 3; ++D) {
    uint64_t Ids = Group[D] * entry().Coarsening[D];
    Facts.LocalSize[D] = Kernel->Interface.ObservesGroup ? Ids : Group[D];
    Facts.First[D] = Part.Offset[D] * Ids;
    Facts.Last[D] = std::min<int64_t>(Request->Global[D],
                                      (Part.Offset[D] + Part.Count[D]) * Ids) -
                    1;
  }
  return jvm2spirv::evaluate(E, Facts);
}

uint64_t LaunchPlan::bytesPerGroup(unsigned Number) const {
  const Argument &A = Kernel->Interface.Arguments[Number];
  // OpenCL has no empty local buffer. A kernel checks for a negative size
  // itself.
  if (A.Kind != ArgumentKind::Scratch)
    return std::max<int64_t>(Request->Arguments[Number].Bits,
                             sizeInBytes(A.Type));
  int64_t Size = A.Size ? evaluate(*A.Size, whole()).value_or(INT64_MAX) : 1;
  uint64_t Bytes = SaturatingMultiply<uint64_t>(std::max<int64_t>(Size, 1),
                                                sizeInBytes(A.Type));
  return A.Space == AddressSpace::Local
             ? Bytes
             : SaturatingMultiply(Bytes, volume(Group));
}
