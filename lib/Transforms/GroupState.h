//===- GroupState.h - What a group needs to stop together -------*- C++ -*-===//
//
// A work-item signals its group by writing the current epoch, which changes at
// each barrier, to a word of local memory. A signal that a quick work-item
// sends after a barrier is so never mistaken for one sent before it.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_GROUPSTATE_H
#define JVM2SPIRV_LIB_TRANSFORMS_GROUPSTATE_H

#include "llvm/IR/IRBuilder.h"

namespace jvm2spirv {

class GroupState {
public:
  enum Signal : uint8_t { Failed, Running };

  /// Moves the kernel's values to the stack, so that edges may be added freely.
  explicit GroupState(llvm::Function &);
  GroupState(const GroupState &) = delete;
  GroupState &operator=(const GroupState &) = delete;
  /// Moves them back.
  ~GroupState();

  /// Clears the signals at the kernel's start, and gives the block after that.
  llvm::BasicBlock *initialise();
  /// An int for each work-item.
  llvm::Value *createVariable(const llvm::Twine &Name);

  void send(llvm::IRBuilderBase &, Signal);
  /// Whether a work-item sent the signal before the barrier just passed. The
  /// answer is the same for the whole group.
  llvm::Value *wasSent(llvm::IRBuilderBase &, Signal);
  void nextEpoch(llvm::IRBuilderBase &);

private:
  llvm::Value *getAddress(llvm::IRBuilderBase &, Signal);

  llvm::Function &F;
  llvm::SmallVector<llvm::AllocaInst *> Slots;
  llvm::Value *Epoch;
  llvm::GlobalVariable *Signals;
};

/// Makes all barriers one, in a loop that runs until no work-item has more to
/// do or one has failed. This is right for any control flow, and slow.
void mergeBarriers(llvm::Function &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_GROUPSTATE_H
