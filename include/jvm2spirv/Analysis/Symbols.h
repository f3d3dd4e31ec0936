//===- Symbols.h - What the symbols of a polynomial stand for ---*- C++ -*-===//
//
// A symbol is an exact integer: something that the host knows at the launch,
// something that varies on the device, or an operator applied to polynomials.
// A polynomial in which nothing varies can be handed to the host.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_ANALYSIS_SYMBOLS_H
#define JVM2SPIRV_ANALYSIS_SYMBOLS_H

#include "jvm2spirv/Analysis/Polynomial.h"
#include "jvm2spirv/Interface/LaunchExpr.h"
#include <deque>
#include <unordered_map>

namespace jvm2spirv {

/// The integers from Least to Greatest. An end at Infinity is open.
struct Interval {
  static constexpr int64_t Infinity = int64_t(1) << 62;
  int64_t Least = -Infinity, Greatest = Infinity;
};

/// Polynomials, fixed for the launch, none of which may be negative.
using Needs = SmallVector<Polynomial, 0>;

struct Symbol {
  LaunchExpr::Op Kind = LaunchExpr::Op::Constant; ///< Constant for a variable.
  int64_t Dimension = 0;
  std::string Name;
  std::vector<Polynomial> Operands;

  Interval Range;
  /// Where it lies in an ordinary launch. This only ever picks among proofs.
  Interval Typical;
  /// 0 if it is fixed for the launch; else greater the later it is defined.
  unsigned Rank = 0;
  unsigned Size = 1; ///< Of its expression, in nodes.

  bool isVariable() const { return Kind == LaunchExpr::Op::Constant; }
};

class SymbolTable {
public:
  using Op = LaunchExpr::Op;

  const Symbol &operator[](SymbolId S) const { return Symbols[S]; }

  Polynomial argument(StringRef Name, Interval Range, Interval Typical);
  /// GlobalSize, LocalSize, First or Last.
  Polynomial extent(Op Kind, unsigned Dimension);
  SymbolId addVariable(Interval Range, unsigned Rank);
  /// Div, Rem, Min, Max, Shl, Shr, And, Or, Xor or Signed.
  Polynomial apply(Op Kind, const Polynomial &, const Polynomial &);
  /// `x - x / n * n - x % n`, which is zero, for a quotient or remainder.
  std::optional<Polynomial> getDivisionIdentity(SymbolId);
  /// Writes `x / n * n + x % n` as `x`, and `x - x / n * n` as `x % n`.
  Polynomial cancelDivisions(const Polynomial &);

  Interval getRange(const Polynomial &) const;
  Interval getTypicalRange(const Polynomial &) const;
  /// The symbol of the greatest rank, unless nothing varies.
  std::optional<SymbolId> getLatest(const Polynomial &) const;
  unsigned getRank(const Polynomial &) const;
  unsigned getSize(const Polynomial &) const;

  /// Whether \p Goal is surely not negative wherever \p Given is not.
  bool implies(const Polynomial &Given, const Polynomial &Goal) const;
  bool implies(const Needs &Given, const Needs &Goals) const;
  /// Adds needs, keeping the list free of those that others imply.
  void add(Needs &To, const Needs &More) const;
  /// Needs that hold where any one of \p Options does.
  Needs anyOf(ArrayRef<Needs> Options);

  LaunchExpr toExpr(const Polynomial &) const;
  /// The shortest condition that we can find, or nothing if it always holds.
  std::optional<LaunchExpr> toCondition(const Needs &) const;

private:
  Polynomial intern(Symbol);
  std::optional<Polynomial> fold(Op, const Polynomial &,
                                 const Polynomial &) const;
  void computeRange(Symbol &) const;
  Interval evaluate(const Polynomial &, Interval Symbol::*Which) const;
  const Symbol *asExtreme(const Polynomial &) const;
  LaunchExpr toExpr(SymbolId) const;
  LaunchExpr sumOfSign(const Polynomial &, int Sign) const;
  LaunchExpr toTest(const Polynomial &) const;
  bool narrow(const Polynomial &Need);

  std::deque<Symbol> Symbols;
  std::unordered_multimap<size_t, SymbolId> Known;
};

/// The conjunction of two conditions, either of which may be absent.
std::optional<LaunchExpr> both(std::optional<LaunchExpr>,
                               std::optional<LaunchExpr>);

} // namespace jvm2spirv

#endif // JVM2SPIRV_ANALYSIS_SYMBOLS_H
