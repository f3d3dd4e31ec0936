//===- BoundSearch.h - Eliminates the symbols that vary ---------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_ANALYSIS_BOUNDSEARCH_H
#define JVM2SPIRV_LIB_ANALYSIS_BOUNDSEARCH_H

#include "jvm2spirv/Analysis/IndexRanges.h"

namespace jvm2spirv {

/// A depth-first Fourier-Motzkin elimination with a budget. Each fact that can
/// eliminate a symbol may give another bound, and only the host can tell which
/// is the best, so several are kept.
class BoundSearch {
public:
  BoundSearch(IndexRanges &, const BlockFacts &);

  /// Sets of needs, any one of which keeps \p P from being negative.
  std::vector<Needs> findProofs(const Polynomial &P);
  /// The one of those that asks least.
  std::optional<Needs> findProof(const Polynomial &P);
  /// Lower bounds on \p P over the slice.
  std::vector<Claim> findSliceBounds(const Polynomial &P);

private:
  using Bounds = std::vector<Claim>;

  struct Aim {
    bool Proof = true;  ///< Any bound that is not negative will do.
    bool Slice = false; ///< Ids range over the slice.
    int64_t Floor = 0;  ///< A bound that is typically below this is useless.
  };

  Bounds bound(const Polynomial &);
  Bounds boundFixed(const Polynomial &);
  void applyFact(const Polynomial &, SymbolId, const Fact &, Bounds &);
  void subtract(const Polynomial &, const Polynomial &Multiple,
                const Polynomial &Natural, Needs Provided, Bounds &);
  void boundQuotient(const Polynomial &, SymbolId, Bounds &);
  void boundCases(const Polynomial &, SymbolId, ArrayRef<Case>, Bounds &);
  Bounds merge(const Bounds &);
  void insert(Bounds &, Claim);
  bool isSettled(const Bounds &) const;
  int guessSign(const Polynomial &) const;

  IndexRanges &Ranges;
  SymbolTable &Symbols;
  SmallVector<const Fact *> Facts, InUse;
  Aim Wanted;
  unsigned Depth = 0, StepsLeft = 400;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_ANALYSIS_BOUNDSEARCH_H
