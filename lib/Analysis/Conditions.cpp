//===- Conditions.cpp - Takes a branch's condition apart ------------------===//

#include "jvm2spirv/Analysis/Conditions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

Comparison Comparison::ascending() const {
  return ICmpInst::isGT(Predicate) || ICmpInst::isGE(Predicate) ? swapped()
                                                                : *this;
}

std::optional<Comparison> asComparison(Value *Condition, bool Truth) {
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  return Comparison{Truth ? Compare->getPredicate()
                          : Compare->getInversePredicate(),
                    Compare->getOperand(0), Compare->getOperand(1)};
}

bool forEachConjunct(Value *Condition, bool Truth,
                     function_ref<void(Value *, bool)> Visit) {
  static constexpr unsigned MaxParts = 40;
  SmallVector<std::pair<Value *, bool>> Parts = {{Condition, Truth}};
  for (unsigned Seen = 0; !Parts.empty() && Seen != MaxParts; ++Seen) {
    auto [Part, Holds] = Parts.pop_back_val();
    Value *A = nullptr, *B = nullptr;
    if (match(Part, m_Not(m_Value(A))))
      Parts.push_back({A, !Holds});
    else if (Holds ? match(Part, m_LogicalAnd(m_Value(A), m_Value(B)))
                   : match(Part, m_LogicalOr(m_Value(A), m_Value(B))))
      Parts.append({{B, Holds}, {A, Holds}});
    else
      Visit(Part, Holds);
  }
  return Parts.empty();
}

} // namespace jvm2spirv
