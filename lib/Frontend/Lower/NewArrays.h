//===- NewArrays.h - Memory for the arrays that a kernel makes --*- C++ -*-===//
//
// Whether a length is constant, or fixed for the launch, shows only once the
// objects that carry it are lowered and the code is simplified. Until then
// lengths and memory are opaque placeholders. Small arrays of constant length
// become private memory, and the rest scratch buffers that the host sizes.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LOWER_NEWARRAYS_H
#define JVM2SPIRV_LIB_FRONTEND_LOWER_NEWARRAYS_H

#include "Lift/Emitter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace jvm2spirv::frontend {

class NewArrays {
public:
  explicit NewArrays(Program &P) : P(P) {}

  /// The length of one dimension of a site's arrays. It dominates all code.
  Value *length(llvm::Function &, const llvm::CallBase &Site, unsigned Level);
  /// Records, where the site runs, what that length is.
  void setLength(Emitter &, const llvm::CallBase &Site, unsigned Level,
                 Value *);
  /// Room for \p Factor times the product of \p Lengths elements. It may only
  /// be indexed once and then loaded from or stored to.
  Value *reserve(llvm::Function &, ScalarType, AddressSpace, unsigned Factor,
                 ArrayRef<Value *> Lengths);

  /// Replaces the placeholders, and gives the replacement of \p Kernel.
  llvm::Function *resolve(llvm::Function &Kernel);

private:
  struct Length {
    llvm::CallInst *Placeholder;
    llvm::Function *Marker = nullptr;
    Value *Resolved = nullptr;
    LaunchExpr OnHost;
    bool IsPending = false; ///< While it is being resolved.
  };
  struct Reservation {
    llvm::CallInst *Placeholder;
    ScalarType Type;
    AddressSpace Space;
    unsigned Factor;
    SmallVector<const Value *, 2> Lengths;
  };

  const Length &resolve(Length &, llvm::IRBuilder<> &Entry);
  /// Computes \p V again in the entry block, or gives null.
  Value *hoist(Value *V, llvm::IRBuilder<> &Entry,
               llvm::DenseMap<Value *, Value *> &Done);

  Value *hoistPhi(llvm::PHINode &, llvm::IRBuilder<> &Entry,
                  llvm::DenseMap<Value *, Value *> &Done);
  /// The same, for a choice between lengths that are all equal.
  Value *hoistCommon(Value *V, llvm::IRBuilder<> &Entry,
                     llvm::DenseMap<Value *, Value *> &Done);

  Program &P;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::DenseMap<std::pair<const Value *, unsigned>, Value *> Placeholders;
  llvm::MapVector<const Value *, Length> Lengths;
  std::vector<Reservation> Reservations;
};

/// The int \p V as a sum of products, less the terms that cancel. \p Hoist
/// gives each remaining factor at \p B, or null, which is then the result.
Value *cancelTerms(Value *V, llvm::IRBuilder<> &B,
                   llvm::function_ref<Value *(Value *)> Hoist);

/// An integer of the arguments and the range as the host would compute it.
std::optional<LaunchExpr> toLaunchExpr(const Value *);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LOWER_NEWARRAYS_H
