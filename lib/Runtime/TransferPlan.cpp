//===- TransferPlan.cpp - Which bytes of an array move, and when ----------===//

#include "TransferPlan.h"

using namespace llvm;
using namespace jvm2spirv;

Extent jvm2spirv::touchedBy(const LaunchPlan &Plan, const Slice &Part,
                            const Argument &A, uint64_t Size) {
  auto Bytes = [&, Width = sizeInBytes(A.Type)](int64_t Element) {
    return std::min(Size, SaturatingMultiply<uint64_t>(
                              std::max<int64_t>(Element, 0), Width));
  };
  std::optional<Extent> Hull;
  for (const Footprint &F : Plan.entry().Footprints) {
    if (F.Argument != A.Name)
      continue;
    std::optional<int64_t> Begin = Plan.evaluate(F.Begin, Part);
    std::optional<int64_t> End = Plan.evaluate(F.End, Part);
    if (!Begin || !End)
      return {0, Size};
    // A work-item that fails leaves its elements unwritten.
    Extent One = {
        Bytes(*Begin), Bytes(std::max(*Begin, *End)),
        F.Overwritten && !Plan.entry().CanFail &&
            (!F.Provided || Plan.evaluate(*F.Provided, Part).value_or(0) != 0)};
    Hull = Hull ? Extent{std::min(Hull->Begin, One.Begin),
                         std::max(Hull->End, One.End)}
                : One;
  }
  return Hull.value_or(Extent{0, Size});
}

Cuts jvm2spirv::cutExtent(const Extent &Whole, ArrayRef<Extent> OfSlices) {
  size_t Count = OfSlices.size();
  Cuts Result;
  Result.Arrived.assign(Count + 1, Whole.Begin);
  for (size_t K = 0; K != Count; ++K)
    Result.Arrived[K + 1] =
        std::clamp(OfSlices[K].End, Result.Arrived[K], Whole.End);
  Result.Arrived.back() = Whole.End;

  Result.Left = Result.Arrived;
  for (size_t K = Count - 1; K != 0; --K)
    Result.Left[K] =
        std::clamp(OfSlices[K].Begin, Whole.Begin,
                   std::min(Result.Arrived[K], Result.Left[K + 1]));
  return Result;
}
