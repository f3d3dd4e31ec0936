//===- SplitIndices.cpp - Lets a GPU's loop load four elements at once ----===//
//
// In `a[start + k]`, the part that a loop does not change moves into the base
// address. A loop that reads consecutive elements is marked for unrolling,
// after which they lie at constant offsets, and NVPTX joins the aligned ones.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

static constexpr unsigned UnrollCount = 4, MaxUnrolledSize = 800;

/// Takes apart a sum that does not wrap, down to the loop's invariants.
static void findTerms(Value *Sum, const Loop &L, unsigned Depth,
                      SmallVectorImpl<Value *> &Terms) {
  Value *A = nullptr, *B = nullptr;
  if (Depth == 0 || L.isLoopInvariant(Sum) ||
      !match(Sum, m_NSWAddLike(m_Value(A), m_Value(B)))) {
    Terms.push_back(Sum);
    return;
  }
  findTerms(A, L, Depth - 1, Terms);
  findTerms(B, L, Depth - 1, Terms);
}

static bool countsByOne(Value *V, const Loop &L) {
  auto *Counter = dyn_cast<PHINode>(V);
  return Counter && Counter->getParent() == L.getHeader() && L.getLoopLatch() &&
         match(Counter->getIncomingValueForBlock(L.getLoopLatch()),
               m_Add(m_Specific(Counter), m_One()));
}

/// Returns whether the address moves by one element each time round.
static bool split(GetElementPtrInst &Address, const Loop &L) {
  Value *Index = nullptr, *Pointer = Address.getPointerOperand();
  if (Address.getNumIndices() != 1 || !L.isLoopInvariant(Pointer) ||
      !match(Address.getOperand(1), m_SExtLike(m_Value(Index))))
    return false;
  SmallVector<Value *> Terms;
  findTerms(Index, L, /*Depth=*/4, Terms);
  auto *Varying =
      std::stable_partition(Terms.begin(), Terms.end(),
                            [&](Value *V) { return L.isLoopInvariant(V); });
  if (Varying + 1 != Terms.end() || !countsByOne(*Varying, L))
    return false;
  IRBuilder<> Builder(&Address);
  for (Value *Term : Terms)
    Pointer = Builder.CreateGEP(Address.getSourceElementType(), Pointer,
                                Builder.CreateSExt(Term, Builder.getInt64Ty()));
  Address.replaceAllUsesWith(Pointer);
  return true;
}

PreservedAnalyses splitIndices(Function &F, FunctionAnalysisManager &Analyses,
                               PassContext &) {
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    bool Walks = false;
    for (BasicBlock *Block : L->blocks())
      for (Instruction &I : *Block)
        if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
          Walks |= split(*Address, *L);
    if (!Walks || L->getNumBlocks() != 1)
      continue;
    size_t Size = L->getHeader()->size();
    unsigned Count = Evolution.getSmallConstantTripCount(L);
    if (Count == 0 || Size * Count > MaxUnrolledSize)
      Count = UnrollCount;
    if (Size * Count <= MaxUnrolledSize)
      addStringMetadataToLoop(L, "llvm.loop.unroll.count", Count);
  }
  PreservedAnalyses Kept;
  Kept.preserveSet<CFGAnalyses>();
  return Kept;
}

} // namespace jvm2spirv
