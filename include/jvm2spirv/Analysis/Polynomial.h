//===- Polynomial.h - Sums of products of numbered symbols ------*- C++ -*-===//

#ifndef JVM2SPIRV_ANALYSIS_POLYNOMIAL_H
#define JVM2SPIRV_ANALYSIS_POLYNOMIAL_H

#include "jvm2spirv/Support/LLVM.h"
#include <optional>
#include <vector>

namespace jvm2spirv {

using SymbolId = unsigned;

/// A polynomial over the integers, in a normal form. One that grows too large
/// becomes invalid, as does whatever is computed from it.
class Polynomial {
public:
  struct Term {
    SmallVector<SymbolId, 4> Factors; ///< Sorted.
    int64_t Coefficient = 0;

    bool operator==(const Term &) const = default;
  };

  /// Implicit, so that formulas read as they are written on paper.
  Polynomial(int64_t Constant = 0);
  static Polynomial symbol(SymbolId);
  static Polynomial invalid();

  bool isValid() const { return Valid; }
  /// The highest degree first.
  ArrayRef<Term> terms() const { return Terms; }
  std::optional<int64_t> asConstant() const;
  std::optional<SymbolId> asSymbol() const;
  SmallVector<SymbolId> symbols() const;
  bool contains(SymbolId) const;

  /// A and B such that this is `A * S + B`, and B is free of \p S.
  std::pair<Polynomial, Polynomial> split(SymbolId S) const;
  /// The quotient, if it is plain to see that nothing remains.
  std::optional<Polynomial> dividedBy(const Polynomial &) const;

  friend Polynomial operator+(const Polynomial &, const Polynomial &);
  friend Polynomial operator-(const Polynomial &, const Polynomial &);
  friend Polynomial operator*(const Polynomial &, const Polynomial &);
  Polynomial operator-() const;
  bool operator==(const Polynomial &) const = default;

private:
  static Polynomial sumOf(std::vector<Term>);

  std::vector<Term> Terms;
  bool Valid = true;
};

Polynomial operator+(const Polynomial &, const Polynomial &);
Polynomial operator-(const Polynomial &, const Polynomial &);
Polynomial operator*(const Polynomial &, const Polynomial &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_POLYNOMIAL_H
