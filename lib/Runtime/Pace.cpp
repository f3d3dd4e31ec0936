//===- Pace.cpp - Predicts how long a launch will take --------------------===//

#include "Pace.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr size_t MaxMeasurements = 32;
/// After this many much smaller launches in a row, they are the new normal.
static constexpr unsigned LaunchesToForget = 8;

static bool isWithinTwice(ArrayRef<uint64_t> Values,
                          ArrayRef<uint64_t> Bounds) {
  for (auto [Value, Bound] : zip_equal(Values, Bounds))
    if (Value - Value / 2 > Bound)
      return false;
  return true;
}

Pace::Measurement *Pace::find(const Variant &Of) {
  auto *Found = find_if(Measurements,
                        [&](const Measurement &Each) { return Each.Of == Of; });
  return Found == Measurements.end() ? nullptr : Found;
}

std::optional<double> Pace::nanosPerGroup(const Variant &Of,
                                          ArrayRef<uint64_t> Magnitudes) {
  std::scoped_lock Hold(Lock);
  const Measurement *Known = find(Of);
  if (!Known || !isWithinTwice(Magnitudes, Known->Magnitudes))
    return std::nullopt;
  return Known->NanosPerGroup;
}

void Pace::record(const Variant &Of, ArrayRef<uint64_t> Magnitudes,
                  double NanosPerGroup) {
  std::scoped_lock Hold(Lock);
  Measurement *Known = find(Of);
  if (!Known) {
    if (Measurements.size() == MaxMeasurements)
      Measurements.erase(Measurements.begin());
    Known = &Measurements.emplace_back(Measurement{Of});
    Known->Magnitudes.assign(Magnitudes.begin(), Magnitudes.end());
  }
  bool IsSmaller = !isWithinTwice(Known->Magnitudes, Magnitudes);
  Known->SmallerLaunches = IsSmaller ? Known->SmallerLaunches + 1 : 0;
  bool Forgets = Known->SmallerLaunches == LaunchesToForget;
  Known->NanosPerGroup = IsSmaller && !Forgets
                             ? std::max(Known->NanosPerGroup, NanosPerGroup)
                             : NanosPerGroup;
  for (auto [Old, New] : zip_equal(Known->Magnitudes, Magnitudes))
    Old = Forgets ? New : std::max(Old, New);
}
