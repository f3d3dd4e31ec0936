//===- CancelTerms.cpp - Finds the fixed part of a length -----------------===//
//
// (i + 1) * k - i * k is k, whatever i is. Ints wrap, so they form a ring, and
// multiplying a sum out is exact.
//
//===----------------------------------------------------------------------===//

#include "Lower/NewArrays.h"
#include "llvm/IR/PatternMatch.h"
#include <map>

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;
using namespace PatternMatch;

static constexpr unsigned MaxOperations = 16;

/// The coefficient of each product of factors, which are numbered and sorted.
using Terms = std::map<std::vector<size_t>, uint32_t>;

static Terms multiply(const Terms &Left, const Terms &Right) {
  Terms Product;
  for (const auto &[LeftFactors, LeftScale] : Left)
    for (const auto &[RightFactors, RightScale] : Right) {
      std::vector<size_t> Factors;
      std::ranges::merge(LeftFactors, RightFactors,
                         std::back_inserter(Factors));
      Product[Factors] += LeftScale * RightScale;
    }
  return Product;
}

static size_t numberOf(Value *V, SmallVectorImpl<Value *> &Factors) {
  const auto *I = dyn_cast<Instruction>(V);
  bool IsPure = I && !I->mayReadOrWriteMemory() && !isa<PHINode>(I);
  for (auto [Number, Known] : enumerate(Factors))
    if (const auto *Other = dyn_cast<Instruction>(Known);
        Known == V || (IsPure && Other && I->isIdenticalTo(Other)))
      return Number;
  Factors.push_back(V);
  return Factors.size() - 1;
}

static Terms expand(Value *V, SmallVectorImpl<Value *> &Factors,
                    unsigned &Operations) {
  Value *First, *Second;
  uint64_t Number;
  if (match(V, m_ConstantInt(Number)))
    return {{{}, static_cast<uint32_t>(Number)}};
  bool IsSum = match(V, m_Add(m_Value(First), m_Value(Second)));
  bool IsDifference = match(V, m_Sub(m_Value(First), m_Value(Second)));
  bool IsShift =
      match(V, m_Shl(m_Value(First), m_ConstantInt(Number))) && Number < 32;
  if ((!IsSum && !IsDifference && !IsShift &&
       !match(V, m_Mul(m_Value(First), m_Value(Second)))) ||
      ++Operations > MaxOperations)
    return {{{numberOf(V, Factors)}, 1}};

  Terms Result = expand(First, Factors, Operations);
  if (IsShift)
    return multiply(Result, {{{}, 1U << Number}});
  Terms Other = expand(Second, Factors, Operations);
  if (!IsSum && !IsDifference)
    return multiply(Result, Other);
  for (const auto &[Product, Scale] : Other)
    Result[Product] += IsSum ? Scale : -Scale;
  return Result;
}

Value *frontend::cancelTerms(Value *V, IRBuilder<> &B,
                             function_ref<Value *(Value *)> Hoist) {
  SmallVector<Value *> Factors;
  unsigned Operations = 0;
  Value *Sum = B.getInt32(0);
  for (const auto &[Product, Scale] : expand(V, Factors, Operations)) {
    if (!Scale)
      continue;
    Value *Term = B.getInt32(Scale);
    for (size_t Number : Product) {
      Value *Factor = Hoist(Factors[Number]);
      if (!Factor)
        return nullptr;
      Term = B.CreateMul(Term, Factor);
    }
    Sum = B.CreateAdd(Sum, Term);
  }
  return Sum;
}
