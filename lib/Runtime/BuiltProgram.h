//===- BuiltProgram.h - What is kept for a kernel ---------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_BUILTPROGRAM_H
#define JVM2SPIRV_LIB_RUNTIME_BUILTPROGRAM_H

#include "Context.h"
#include "KernelObject.h"
#include "Pace.h"
#include "jvm2spirv/Runtime/Program.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace jvm2spirv {

struct BuiltEntry {
  KernelLimits Limits;
  /// The driver has refused a group over that limit, which may be too low.
  bool KeepsToLimit = false;
  Triple RequiredGroup = {0, 0, 0};
  std::vector<KernelObject> IdleKernels;
  std::set<Triple> LaunchedGroups; ///< Kept for PoCL alone.
};

struct BuiltProgram {
  BuiltProgram(Context &Owner, KernelInterface Interface)
      : Owner(Owner), Interface(std::move(Interface)) {}

  Error takeKernel(unsigned Entry, KernelObject &Kernel);
  void giveBack(unsigned Entry, KernelObject);

  Context &Owner;
  const KernelInterface Interface;
  Owned<cl_program> Handle = none<cl_program>();
  std::vector<BuiltEntry> Entries;
  llvm::StringMap<unsigned> ArgumentNumbers;
  /// In which dimensions the range may be cut, and rounded up.
  std::array<bool, 3> HasGroupOffset = {}, HasGlobalSize = {};
  bool HasPassId = false;
  /// Source may assume the alignment of a driver's own buffers.
  bool NeedsAlignedBuffers = false;
  unsigned MaxSiteWords = 0;
  std::atomic<bool> WasLaunched = false;
  Pace History;
  /// The values of the last launch, and the entry that they led to.
  SmallVector<int64_t, 0> LastValues;
  unsigned LastEntry = 0;
  std::mutex Lock;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_BUILTPROGRAM_H
