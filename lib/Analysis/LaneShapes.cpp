//===- LaneShapes.cpp - How neighbouring work-items differ ----------------===//

#include "jvm2spirv/Analysis/LaneShapes.h"
#include "jvm2spirv/IR/Kernel.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

using Stride = std::optional<int64_t>;

/// Greater strides are of no use, and leaving them out rules out overflow.
static constexpr int64_t MaxStride = 1 << 20, MaxSpacing = 4;
static constexpr unsigned MaxDepth = 8;

static Stride scale(Stride S, int64_t Factor) {
  if (!S || Factor < -MaxStride || Factor > MaxStride ||
      std::abs(*S * Factor) > MaxStride)
    return std::nullopt;
  return *S * Factor;
}

static Stride add(Stride A, Stride B) {
  return A && B ? scale(*A + *B, 1) : std::nullopt;
}

/// The stride of a sum, or of a product with a constant.
static Stride getLinearStride(const Value *V,
                              function_ref<Stride(const Value *)> Of) {
  const Value *A = nullptr, *B = nullptr;
  const APInt *Number = nullptr;
  if (!V->getType()->isIntegerTy(32) && !V->getType()->isIntegerTy(64))
    return std::nullopt;
  if (match(V, m_AddLike(m_Value(A), m_Value(B))))
    return add(Of(A), Of(B));
  if (match(V, m_Sub(m_Value(A), m_Value(B))))
    return add(Of(A), scale(Of(B), -1));
  if (match(V, m_Mul(m_Value(A), m_APInt(Number))))
    return scale(Of(A), Number->getSExtValue());
  if (match(V, m_Shl(m_Value(A), m_APInt(Number))) && Number->ult(31))
    return scale(Of(A), int64_t(1) << Number->getZExtValue());
  return std::nullopt;
}

LaneShapes::LaneShapes(Function &F, const Value *Id)
    : Dominators(F), PostDominators(F), Loops(Dominators), Id(Id) {
  append_range(Order, ReversePostOrderTraversal<Function *>(&F));
  for (BasicBlock *Block : Order)
    if (any_of(*Block, IsaPred<StoreInst>) && !AfterStore.contains(Block))
      for (BasicBlock *Later : depth_first(Block))
        AfterStore.insert(Later);
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (BasicBlock *Block : Order)
      Changed |= update(*Block);
  }
}

Stride LaneShapes::getStride(const Value *V) const {
  auto Found = Strides.find(V);
  return Found == Strides.end() ? 0 : Found->second;
}

bool LaneShapes::leavesDivergentLoop(const BasicBlock *From,
                                     const BasicBlock *To) const {
  for (const Loop *L = Loops.getLoopFor(From); L && !L->contains(To);
       L = L->getParentLoop())
    if (isDivergent(L))
      return true;
  return false;
}

Stride LaneShapes::computePhi(const PHINode &Phi) const {
  const BasicBlock *Block = Phi.getParent();
  if (Joins.contains(Block) && !Loops.isLoopHeader(Block) &&
      Phi.getNumIncomingValues() > 1)
    return std::nullopt;
  std::optional<Stride> Common;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    if (leavesDivergentLoop(From, Block))
      return std::nullopt;
    // What comes round a loop counts once it has been looked at.
    if (isa<Instruction>(Incoming) && !Strides.contains(Incoming))
      continue;
    if (Common && *Common != getStride(Incoming))
      return std::nullopt;
    Common = getStride(Incoming);
  }
  return Common.value_or(0);
}

Stride LaneShapes::computeStride(const Instruction &I) const {
  if (&I == Id)
    return 1;
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return computePhi(*Phi);
  if (all_of(I.operands(), [&](const Value *V) { return isUniform(V); }))
    return 0;
  if ((isa<TruncInst>(I) && I.getType()->isIntegerTy(32)) ||
      (match(&I, m_ZExtOrSExt(m_Specific(Id))) && I.getType()->isIntegerTy(64)))
    return getStride(I.getOperand(0));
  // Where strides cancel, the first lane's value may be poison in it alone.
  Stride Linear =
      getLinearStride(&I, [&](const Value *V) { return getStride(V); });
  return Linear == 0 ? std::nullopt : Linear;
}

bool LaneShapes::testsBorder(const Value *Condition, unsigned Depth) const {
  const Value *A = nullptr, *B = nullptr;
  if (isUniform(Condition))
    return true;
  if (const auto *Compare = dyn_cast<ICmpInst>(Condition))
    return getStride(Compare->getOperand(0)) &&
           getStride(Compare->getOperand(1));
  if (Depth == 0)
    return false;
  if (match(Condition, m_Not(m_Value(A))))
    return testsBorder(A, Depth - 1);
  return match(Condition, m_LogicalOp(m_Value(A), m_Value(B))) &&
         testsBorder(A, Depth - 1) && testsBorder(B, Depth - 1);
}

static const Value *getCondition(const BasicBlock &Block) {
  const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  return Branch && Branch->isConditional() ? Branch->getCondition() : nullptr;
}

bool LaneShapes::needsAgreement(const BasicBlock *Block) const {
  const Value *Condition = getCondition(*Block);
  return Condition && !isUniform(Condition) && !isMasked(Block) &&
         !AfterStore.contains(Block) && !Loops.getLoopFor(Block) &&
         !Block->getParent()->hasFnAttribute(ObservesGroupAttribute) &&
         testsBorder(Condition, MaxDepth);
}

bool LaneShapes::canPartAt(const Instruction &I) const {
  const BasicBlock *Block = I.getParent();
  if (I.getFunction()->hasFnAttribute(ObservesGroupAttribute) ||
      any_of(make_range(Block->begin(), I.getIterator()), IsaPred<StoreInst>) ||
      any_of(predecessors(Block),
             [&](const BasicBlock *B) { return AfterStore.contains(B); }))
    return false;
  // Lanes that have branched another way may have run first.
  return !isMasked(Block) || all_of(Masked, [&](const BasicBlock *B) {
    return none_of(*B, IsaPred<StoreInst>) || Dominators.dominates(Block, B);
  });
}

/// Marks what lies between a branch that parts the lanes and the block where
/// they are together again, in the same iteration of each loop around it.
void LaneShapes::diverge(BasicBlock &Fork) {
  SmallSetVector<BasicBlock *, 16> Between;
  BasicBlock *Join = &Fork;
  auto GoesRound = [&](const BasicBlock *Block) {
    const Loop *L = Loops.getLoopFor(Block);
    return Loops.isLoopHeader(Block) && L->contains(&Fork) && L->contains(Join);
  };
  do {
    Join = PostDominators.getNode(Join)->getIDom()->getBlock();
    Between.clear();
    auto Follow = [&](BasicBlock *Block) {
      for (BasicBlock *Next : successors(Block))
        if (Next != Join)
          Between.insert(Next);
    };
    Follow(&Fork);
    for (size_t I = 0; I != Between.size(); ++I)
      Follow(Between[I]);
  } while (Dominators.dominates(Join, &Fork) || any_of(Between, GoesRound));

  Masked.insert(Between.begin(), Between.end());
  Joins.insert(Between.begin(), Between.end());
  Joins.insert(Join);
  for (const Loop *L = Loops.getLoopFor(&Fork); L && !L->contains(Join);
       L = L->getParentLoop())
    Divergent.insert(L);
}

bool LaneShapes::update(BasicBlock &Block) {
  bool Changed = false;
  for (Instruction &I : Block) {
    Stride New = computeStride(I);
    auto [Found, IsNew] = Strides.try_emplace(&I, New);
    bool Falls = Found->second && Found->second != New;
    if (Falls)
      Found->second = std::nullopt;
    Changed |= IsNew || Falls;
  }
  const Value *Condition = getCondition(Block);
  if (!Condition || isUniform(Condition) || needsAgreement(&Block) ||
      !Forks.insert(&Block).second)
    return Changed;
  diverge(Block);
  return true;
}

bool LaneShapes::neverWraps(const Value *V) const {
  const Value *A = nullptr, *B = nullptr;
  return V == Id || isUniform(V) ||
         (match(V, m_NSWAddLike(m_Value(A), m_Value(B))) &&
          (isUniform(A) ? neverWraps(B) : isUniform(B) && neverWraps(A)));
}

/// The stride of a part of an address that all lanes use. An int that wraps
/// among them cannot index an array in each. With \p Mostly, this is a guess.
Stride LaneShapes::getOffsetStride(const Value *V, bool IntIndexed, bool Mostly,
                                   unsigned Depth) const {
  if (Stride Known = getStride(V); Known || Depth == 0)
    return Known;
  auto Of = [&](const Value *Part) {
    return getOffsetStride(Part, IntIndexed, Mostly, Depth - 1);
  };
  const Value *A = nullptr, *B = nullptr;
  if (const auto *Step = dyn_cast<GetElementPtrInst>(V)) {
    if (Step->getNumIndices() != 1)
      return std::nullopt;
    int64_t Size =
        Step->getDataLayout().getTypeAllocSize(Step->getSourceElementType());
    return add(Of(Step->getPointerOperand()),
               scale(Of(Step->getOperand(1)), Size));
  }
  if (match(V, m_ZExtOrSExt(m_Value(A))) && A->getType()->isIntegerTy(32)) {
    bool IsSigned = match(V, m_SExtLike(m_Value()));
    if (Mostly)
      return Of(A);
    return IntIndexed || (IsSigned && neverWraps(A)) ? getStride(A)
                                                     : std::nullopt;
  }
  if (Mostly && (match(V, m_MaxOrMin(m_Value(A), m_Value(B))) ||
                 match(V, m_Select(m_Value(), m_Value(A), m_Value(B)))))
    return isUniform(A) ? Of(B) : Of(A);
  if (Mostly && match(V, m_IRem(m_Value(A), m_Value(B))) && isUniform(B) &&
      !isa<Constant>(B))
    return Of(A);
  return Mostly || V->getType()->isIntegerTy(64) ? getLinearStride(V, Of)
                                                 : std::nullopt;
}

bool LaneShapes::isIntIndexed(const Instruction &Access) {
  const auto *Buffer = dyn_cast<llvm::Argument>(
      getUnderlyingObject(getLoadStorePointerOperand(&Access)));
  std::optional<Argument> Described;
  if (Buffer)
    Described = getDescription(*Buffer);
  return Described && Described->Kind != ArgumentKind::Memory;
}

static int64_t getElementSize(const Instruction &Access) {
  return Access.getDataLayout().getTypeAllocSize(
      getLoadStoreType(const_cast<Instruction *>(&Access)));
}

Stride LaneShapes::getSpacing(const Instruction &Access) const {
  Stride Bytes = getOffsetStride(getLoadStorePointerOperand(&Access),
                                 isIntIndexed(Access), false, MaxDepth);
  int64_t Size = getElementSize(Access);
  return Bytes && *Bytes % Size == 0 ? Stride(*Bytes / Size) : std::nullopt;
}

AccessShape LaneShapes::getShape(const Instruction &Access) const {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  if (isUniform(Pointer))
    return AccessShape::Same;
  int64_t Spacing = getSpacing(Access).value_or(0);
  if (Spacing == 1)
    return AccessShape::Consecutive;
  if (Spacing != 0 && std::abs(Spacing) <= MaxSpacing)
    return AccessShape::Spaced;
  if (getOffsetStride(Pointer, isIntIndexed(Access), true, MaxDepth) ==
      getElementSize(Access))
    return AccessShape::MostlyConsecutive;
  return AccessShape::Scattered;
}

} // namespace jvm2spirv
