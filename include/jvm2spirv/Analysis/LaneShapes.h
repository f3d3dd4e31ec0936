//===- LaneShapes.h - How neighbouring work-items differ --------*- C++ -*-===//
//
// Takes work-items whose ids in one dimension are consecutive as lanes that run
// in lock step. Unlike LLVM's uniformity analysis, this follows one id alone,
// and knows of strides and of branches on which lanes nearly always agree.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_ANALYSIS_LANESHAPES_H
#define JVM2SPIRV_ANALYSIS_LANESHAPES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include <optional>

namespace jvm2spirv {

/// How the lanes' addresses in one load or store lie.
enum class AccessShape : uint8_t {
  Same,
  Consecutive,
  Spaced,            ///< A few elements apart, or in reverse.
  MostlyConsecutive, ///< But for a clamp or a wrap at the edge of an array.
  Scattered,
};

/// The function must be reducible, with simplified loops in LCSSA form, no
/// switch, and one return that every block can reach.
class LaneShapes {
public:
  /// \p Id counts the lanes, and does not wrap among them.
  LaneShapes(llvm::Function &, const llvm::Value *Id);

  /// What an integer gains from lane to lane, modulo 2^width. It is 0 for a
  /// value of any type that is the same in all the lanes that compute it.
  std::optional<int64_t> getStride(const llvm::Value *) const;
  bool isUniform(const llvm::Value *V) const { return getStride(V) == 0; }
  AccessShape getShape(const llvm::Instruction &LoadOrStore) const;
  /// The elements from one lane's address to the next, if that is fixed.
  std::optional<int64_t> getSpacing(const llvm::Instruction &LoadOrStore) const;
  /// Whether Java indexes the buffer, or each of its rows, with an int.
  static bool isIntIndexed(const llvm::Instruction &LoadOrStore);

  /// Whether some lanes may run the block while others do not.
  bool isMasked(const llvm::BasicBlock *B) const { return Masked.contains(B); }
  bool hasMasks() const { return !Masked.empty() || !Joins.empty(); }
  /// Whether lanes may leave the loop in different iterations.
  bool isDivergent(const llvm::Loop *L) const { return Divergent.contains(L); }
  bool leavesDivergentLoop(const llvm::BasicBlock *From,
                           const llvm::BasicBlock *To) const;
  /// Whether the block ends in a test of the id against a border, with no store
  /// before it. The shapes hold only if all lanes go the same way there, so
  /// where they do not, each work-item must start again on its own. Those
  /// of a kernel that observes its group cannot.
  bool needsAgreement(const llvm::BasicBlock *B) const;
  /// Whether no lane can have stored anything when some reach the instruction,
  /// so that all may start again.
  bool canPartAt(const llvm::Instruction &) const;

  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  std::vector<llvm::BasicBlock *> Order; ///< Reverse post-order.

private:
  using Stride = std::optional<int64_t>;

  bool update(llvm::BasicBlock &);
  Stride computeStride(const llvm::Instruction &) const;
  Stride computePhi(const llvm::PHINode &) const;
  bool testsBorder(const llvm::Value *Condition, unsigned Depth) const;
  void diverge(llvm::BasicBlock &);
  bool neverWraps(const llvm::Value *) const;
  Stride getOffsetStride(const llvm::Value *, bool IntIndexed, bool Mostly,
                         unsigned Depth) const;

  const llvm::Value *Id;
  llvm::DenseMap<const llvm::Value *, Stride> Strides;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> AfterStore, Forks, Masked,
      Joins;
  llvm::SmallPtrSet<const llvm::Loop *, 4> Divergent;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_LANESHAPES_H
