//===- Pace.h - Predicts how long a launch will take ------------*- C++ -*-===//
//
// A launch may hold the collector off only if it is known to be short. The
// bounds of a kernel's loops are nearly always among its integer arguments, so
// a measurement counts only while none of those has more than doubled.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_RUNTIME_PACE_H
#define JVM2SPIRV_LIB_RUNTIME_PACE_H

#include "jvm2spirv/Support/LLVM.h"
#include <array>
#include <mutex>
#include <optional>

namespace jvm2spirv {

using Triple = std::array<uint64_t, 3>;

class Pace {
public:
  /// A driver may compile again for each of these, so each is measured apart.
  struct Variant {
    unsigned Entry;
    Triple Group;
    bool operator==(const Variant &) const = default;
  };

  /// \p Magnitudes are those of the integer arguments and the range.
  std::optional<double> nanosPerGroup(const Variant &,
                                      ArrayRef<uint64_t> Magnitudes);
  void record(const Variant &, ArrayRef<uint64_t> Magnitudes,
              double NanosPerGroup);

private:
  struct Measurement {
    Variant Of;
    SmallVector<uint64_t, 0> Magnitudes;
    double NanosPerGroup = 0;
    unsigned SmallerLaunches = 0;
  };
  Measurement *find(const Variant &);

  std::mutex Lock;
  SmallVector<Measurement, 1> Measurements;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_PACE_H
