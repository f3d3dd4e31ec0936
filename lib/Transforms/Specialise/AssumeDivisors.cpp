//===- AssumeDivisors.cpp - A divisor that the host knows is positive -----===//
//
// Java's division is guarded against 0 and -1, and the guards hide it from the
// analyses of indices. In an entry for positive divisors they fold away.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

static Value *stripGuards(Value *Divisor) {
  Value *Inner = nullptr;
  while (match(Divisor, m_Select(m_Value(), m_One(), m_Value(Inner))) ||
         match(Divisor, m_Select(m_Value(), m_Value(Inner), m_One())) ||
         match(Divisor, m_UMax(m_Value(Inner), m_One())) ||
         match(Divisor, m_Freeze(m_Value(Inner))) ||
         match(Divisor, m_SExt(m_Value(Inner))))
    Divisor = Inner;
  return Divisor;
}

/// Says so in a form that InstCombine understands.
static void markPositive(Value &Divisor) {
  unsigned Bits = Divisor.getType()->getIntegerBitWidth();
  if (auto *Parameter = dyn_cast<llvm::Argument>(&Divisor)) {
    Parameter->addAttr(Attribute::get(
        Divisor.getContext(), Attribute::Range,
        ConstantRange(APInt(Bits, 1), APInt::getSignedMinValue(Bits))));
    return;
  }
  IRBuilder<> Builder(Divisor.getContext());
  Builder.SetInsertPoint(
      *cast<Instruction>(Divisor).getInsertionPointAfterDef());
  Value *Positive = Builder.CreateBinaryIntrinsic(Intrinsic::smax, &Divisor,
                                                  Builder.getIntN(Bits, 1));
  Divisor.replaceUsesWithIf(
      Positive, [&](const Use &U) { return U.getUser() != Positive; });
}

PreservedAnalyses assumeDivisors(Module &M, ModuleAnalysisManager &,
                                 PassContext &) {
  Function &Kernel = *getKernels(M).front();
  SmallSetVector<Value *, 4> Divisors;
  for (Instruction &I : instructions(Kernel))
    if (I.isIntDivRem())
      if (Value *Divisor = stripGuards(I.getOperand(1));
          !isa<Constant>(Divisor))
        Divisors.insert(Divisor);
  if (Divisors.empty())
    return PreservedAnalyses::all();

  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  IndexRanges Ranges(Kernel, Dominators, Loops);
  SymbolTable &Symbols = Ranges.symbols();
  Needs Positive;
  Divisors.remove_if([&](Value *Divisor) {
    Polynomial Margin = Ranges.getExact(Divisor) - 1;
    // Only a launch that is out of the ordinary may lose the entry by this.
    if (!Margin.isValid() || Symbols.getLatest(Margin) ||
        Symbols.getTypicalRange(Margin).Least < -1)
      return true;
    Symbols.add(Positive, {Margin});
    return false;
  });
  restrictEntry(Kernel, Symbols.toCondition(Positive));
  for (Value *Divisor : Divisors)
    markPositive(*Divisor);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
