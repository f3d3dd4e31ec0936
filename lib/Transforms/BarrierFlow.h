//===- BarrierFlow.h - Control flow from barrier to barrier -----*- C++ -*-===//
//
// A group meets at each barrier, and at the kernel's normal return. Between two
// meetings its work-items may part. This analysis says where they join again,
// leaving out the paths that can only end in a failure.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_BARRIERFLOW_H
#define JVM2SPIRV_LIB_TRANSFORMS_BARRIERFLOW_H

#include "jvm2spirv/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace jvm2spirv {

class BarrierFlow {
public:
  using Block = llvm::BasicBlock;

  /// Reshapes a kernel whose checks are lowered: one normal return,
  /// simple loops, and a block of its own for each meeting and header.
  explicit BarrierFlow(llvm::Function &);

  /// The blocks that can reach a meeting, in reverse post-order.
  ArrayRef<Block *> liveBlocks() const { return Live.getArrayRef(); }
  bool isLive(Block *B) const { return Live.contains(B); }
  SmallVector<Block *, 2> liveSuccessors(Block *) const;

  static bool isBarrier(const Block *);
  static bool isMeeting(const Block *);
  /// A meeting, or the header of a loop that holds a barrier.
  bool isBoundary(const Block *B) const { return Boundaries.contains(B); }

  /// The first block on every path from \p B that comes no later than the
  /// path's first boundary. Null if there is none, or \p B is a boundary.
  Block *getJoin(const Block *B) const { return Joins.lookup(B); }
  /// The blocks after \p B and before its join, or up to the next boundaries.
  llvm::SmallSetVector<Block *, 8> getRegion(Block *B) const;

  /// The blocks whose choice between two live successors depends on a value
  /// that \p IsSource accepts, through data or through control.
  SmallVector<Block *> findBranchesThatDependOn(
      llvm::function_ref<bool(const llvm::Value *)> IsSource) const;

  /// Whether a barrier lies on a cycle that has two entries.
  bool hasIrreducibleBarrierLoop() const { return Irreducible; }

private:
  void findBoundaries();
  void findLiveBlocks();
  void findJoins();

  llvm::Function &F;
  llvm::SetVector<Block *> Live;
  llvm::SmallPtrSet<const Block *, 16> Boundaries;
  llvm::DenseMap<const Block *, Block *> Joins;
  bool Irreducible = false;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_BARRIERFLOW_H
