//===- LaunchPlan.h - Which entry to launch, in what groups -----*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_LAUNCHPLAN_H
#define JVM2SPIRV_LIB_RUNTIME_LAUNCHPLAN_H

#include "BuiltProgram.h"

namespace jvm2spirv {

uint64_t volume(const Triple &);

/// A box of the device's groups.
struct Slice {
  Triple Offset = {0, 0, 0}, Count = {1, 1, 1};
};

/// The geometry of one pass over a range that is not empty.
class LaunchPlan {
public:
  /// Takes the first entry that applies and that fits the device.
  static Expected<LaunchPlan> choose(BuiltProgram &, const LaunchRequest &,
                                     unsigned Pass);

  /// After a launch that failed before anything ran: whether the size of its
  /// group may be why. If so, later plans take the next entry.
  static bool giveUpGroup(BuiltProgram &, const LaunchPlan &);

  const Entry &entry() const { return Kernel->Interface.Entries[EntryNumber]; }
  Slice whole() const { return {{0, 0, 0}, Groups}; }
  bool isSliceable() const;
  /// The slice that starts at this group, counted in row-major order. It has at
  /// most \p MaxGroups if the range can be cut.
  Slice sliceAt(uint64_t Start, uint64_t MaxGroups) const;
  std::optional<int64_t> evaluate(const LaunchExpr &, const Slice &) const;
  /// The bytes of a local buffer, or of a global scratch buffer for one group.
  uint64_t bytesPerGroup(unsigned Argument) const;

  unsigned EntryNumber = 0, Pass = 0;
  Triple Group = {1, 1, 1};  ///< In the device's work-items.
  Triple Groups = {1, 1, 1}; ///< How many.

private:
  LaunchPlan(const BuiltProgram &Kernel, const LaunchRequest &Request)
      : Kernel(&Kernel), Request(&Request) {}
  Error chooseEntry();
  bool chooseGroup();
  Triple freeGroup(const Triple &Items) const;
  Error checkGroup(const Triple &Size, uint64_t Limit) const;
  uint64_t groupLimit() const;
  Error checkLimits() const;

  const BuiltProgram *Kernel;
  const LaunchRequest *Request;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_LAUNCHPLAN_H
