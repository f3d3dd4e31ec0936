//===- CostModel.cpp - What LLVM's passes know of a device ----------------===//

#include "CostModel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

class DeviceCosts : public TargetTransformInfoImplCRTPBase<DeviceCosts> {
public:
  explicit DeviceCosts(const DataLayout &Layout)
      : TargetTransformInfoImplCRTPBase(Layout) {}

  static bool hasBranchDivergence(const Function *) { return true; }
  static bool isSourceOfDivergence(const Value *V) {
    return differsWithinGroup(V);
  }

  static unsigned getFlatAddressSpace() { return 4; }
  static bool addrspacesMayAlias(unsigned A, unsigned B) {
    return A == B || A == getFlatAddressSpace() || B == getFlatAddressSpace();
  }

  /// A table would land in the private address space, where SPIR-V has none.
  static bool shouldBuildLookupTables() { return false; }

  /// Operations and math functions are instructions, as far as loops go.
  bool isLoweredToCall(const Function *F) const {
    return !F->getName().starts_with("j2s.") &&
           TargetTransformInfoImplBase::isLoweredToCall(F);
  }
};

} // namespace

TargetTransformInfo jvm2spirv::getCostModel(const Function &F) {
  return TargetTransformInfo(DeviceCosts(F.getDataLayout()));
}

bool jvm2spirv::differsWithinGroup(const Value *V) {
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return !Load->isSimple() || Load->getPointerAddressSpace() == 0;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(V))
    return true;
  return is_contained({Operation::GlobalId, Operation::LocalId,
                       Operation::SliceItem, Operation::SubGroupLane,
                       Operation::SubGroupShuffle, Operation::SubGroupBallot},
                      getOperation(V));
}
