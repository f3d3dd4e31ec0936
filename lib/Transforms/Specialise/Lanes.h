//===- Lanes.h - Runs a work-item's code for many at once -------*- C++ -*-===//
//
// These work on an *item*: a scratch copy of a kernel, in the form that
// LaneShapes asks for. A check in it marks where the work-items must part and
// start again one by one, so no store comes before any check.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_LANES_H
#define JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_LANES_H

#include "jvm2spirv/Analysis/LaneShapes.h"
#include "llvm/IR/IRBuilder.h"

namespace jvm2spirv {

/// Makes an item do the work of \p Rows, by copying in place what depends on
/// \p Row, the id that \p Shapes follows. No block may be masked.
void jamRows(const LaneShapes &Shapes, llvm::Instruction &Row, unsigned Rows);

/// Whether LaneValues can compute an instruction for many lanes.
bool canWiden(const llvm::Instruction &, const LaneShapes &);

/// Emits an item's instructions for all lanes. A value that is the same in all
/// lanes has a scalar, one with a stride both the first lane's scalar and a
/// vector, and any other a vector. A varying address has neither: it is worked
/// out where it is used.
class LaneValues {
public:
  LaneValues(const LaneShapes &Shapes, unsigned Width,
             llvm::IRBuilderBase &Builder)
      : Shapes(Shapes), Width(Width), Builder(Builder) {}

  /// Gives a parameter or an id its value in the first lane.
  void bind(const llvm::Value *, llvm::Value *First);
  bool isBound(const llvm::Value *V) const { return Scalars.contains(V); }
  /// \p Mask has the active lanes, at least one, or is null if all are active.
  void emit(llvm::Instruction &, llvm::Value *Mask);

  llvm::Value *getScalar(llvm::Value *);
  llvm::Value *getVector(llvm::Value *);
  llvm::Type *widen(llvm::Type *) const;

  llvm::DenseMap<const llvm::Value *, llvm::Value *> Scalars, Vectors;

private:
  llvm::Value *emitScalar(llvm::Instruction &, bool KeepFlags);
  llvm::Value *emitVector(llvm::Instruction &, llvm::Value *Mask);
  llvm::Value *emitCall(llvm::CallInst &);
  llvm::Value *getLane(llvm::Value *, llvm::Value *Lane);
  llvm::Value *emitAccess(llvm::Instruction &, llvm::Value *Mask);
  llvm::Value *testConsecutive(llvm::Instruction &Access);
  llvm::Value *accessVector(llvm::Instruction &);
  llvm::Value *loadSpaced(llvm::LoadInst &, int64_t Spacing);
  llvm::Value *gather(llvm::LoadInst &, llvm::Value *Mask);
  void scatter(llvm::StoreInst &, llvm::Value *Mask);
  llvm::BasicBlock *createBlock(const llvm::Twine &Name);

  const LaneShapes &Shapes;
  unsigned Width;
  llvm::IRBuilderBase &Builder;
};

/// Emits a whole item at the builder, and leaves the builder at its end. Where
/// the lanes must part, control goes to \p OneByOne. The state of the lanes is
/// left in allocas, for SROA.
void emitLanes(const LaneShapes &, LaneValues &, llvm::IRBuilderBase &,
               llvm::BasicBlock *OneByOne);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TRANSFORMS_SPECIALISE_LANES_H
