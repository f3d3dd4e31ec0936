//===- TransferPlan.h - Which bytes of an array move, and when --*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_TRANSFERPLAN_H
#define JVM2SPIRV_LIB_RUNTIME_TRANSFERPLAN_H

#include "LaunchPlan.h"

namespace jvm2spirv {

/// The bytes [Begin, End) of an argument.
struct Extent {
  uint64_t Begin = 0, End = 0;
  bool Overwritten = false;

  uint64_t size() const { return End - Begin; }
};

/// What a slice may touch of an argument that has \p Size bytes.
Extent touchedBy(const LaunchPlan &, const Slice &, const Argument &,
                 uint64_t Size);

/// How one array moves while the slices of a range run. Before slice k the
/// bytes [Arrived[k], Arrived[k + 1]) go up, and after it [Left[k], Left[k +
/// 1]) come down. No slice touches bytes that have not arrived or that have
/// left.
struct Cuts {
  SmallVector<uint64_t, 17> Arrived, Left;
};
Cuts cutExtent(const Extent &Whole, ArrayRef<Extent> OfSlices);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_TRANSFERPLAN_H
