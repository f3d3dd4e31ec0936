//===- Symbols.cpp - What the symbols of a polynomial stand for -----------===//

#include "jvm2spirv/Analysis/Symbols.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

static constexpr int64_t Infinity = Interval::Infinity;

static int64_t saturate(int64_t Value) {
  return std::clamp(Value, -Infinity, Infinity);
}

static int64_t multiply(int64_t A, int64_t B) {
  int64_t Product = 0;
  if (MulOverflow(A, B, Product))
    return (A < 0) == (B < 0) ? Infinity : -Infinity;
  return saturate(Product);
}

static Interval multiply(Interval A, Interval B) {
  auto [Least, Greatest] = std::minmax(
      {multiply(A.Least, B.Least), multiply(A.Least, B.Greatest),
       multiply(A.Greatest, B.Least), multiply(A.Greatest, B.Greatest)});
  return {Least, Greatest};
}

/// Adds two ends of intervals, of which one at \p Open stays open.
static int64_t addEnds(int64_t A, int64_t B, int64_t Open) {
  if (A == Open || B == Open)
    return Open;
  return A == -Open && B == -Open ? -Open : saturate(A + B);
}

static Interval divide(Interval A, Interval B) {
  if (B.Least < 0) {
    int64_t Magnitude = std::max(-A.Least, A.Greatest);
    return {-Magnitude, Magnitude};
  }
  // The greatest quotient of a dividend that is at most End.
  auto Greatest = [&](int64_t End) {
    if (End == Infinity)
      return End;
    if (End < 0 && B.Greatest == Infinity)
      return int64_t(0);
    return End / std::max<int64_t>(End < 0 ? B.Greatest : B.Least, 1);
  };
  return {-Greatest(-A.Least), Greatest(A.Greatest)};
}

static Interval remainder(Interval A, Interval B) {
  int64_t Limit = std::max(-B.Least, B.Greatest);
  Limit -= Limit > 0 && Limit != Infinity;
  return {std::clamp<int64_t>(A.Least, -Limit, 0),
          std::clamp<int64_t>(A.Greatest, 0, Limit)};
}

static Interval combine(Op Kind, Interval A, Interval B) {
  switch (Kind) {
  case Op::Div:
    return divide(A, B);
  case Op::Rem:
    return remainder(A, B);
  case Op::Min:
    return {std::min(A.Least, B.Least), std::min(A.Greatest, B.Greatest)};
  case Op::Max:
    return {std::max(A.Least, B.Least), std::max(A.Greatest, B.Greatest)};
  case Op::Shl:
    return multiply(A,
                    {1, int64_t(1) << std::clamp<int64_t>(B.Greatest, 0, 62)});
  case Op::Shr:
    return {std::min<int64_t>(A.Least, 0), std::max<int64_t>(A.Greatest, 0)};
  case Op::And:
    if (A.Least < 0 && B.Least < 0)
      return {};
    return {0, std::min(A.Least < 0 ? Infinity : A.Greatest,
                        B.Least < 0 ? Infinity : B.Greatest)};
  case Op::Signed:
    return {saturate(minIntN(B.Least)), saturate(maxIntN(B.Least))};
  default:
    if (A.Least < 0 || B.Least < 0)
      return {};
    return {0, addEnds(A.Greatest, B.Greatest, Infinity)};
  }
}

static hash_code hashOf(const Symbol &S) {
  hash_code Hash = hash_combine(S.Kind, S.Dimension, S.Name);
  for (const Polynomial &Operand : S.Operands)
    for (const Polynomial::Term &T : Operand.terms())
      Hash = hash_combine(Hash, T.Coefficient, ArrayRef(T.Factors));
  return Hash;
}

Polynomial SymbolTable::intern(Symbol New) {
  size_t Hash = hashOf(New);
  for (auto [Key, Id] : make_range(Known.equal_range(Hash))) {
    const Symbol &Old = Symbols[Id];
    if (Old.Kind == New.Kind && Old.Dimension == New.Dimension &&
        Old.Name == New.Name && Old.Operands == New.Operands)
      return Polynomial::symbol(Id);
  }
  Known.emplace(Hash, Symbols.size());
  Symbols.push_back(std::move(New));
  return Polynomial::symbol(Symbols.size() - 1);
}

Polynomial SymbolTable::argument(StringRef Name, Interval Range,
                                 Interval Typical) {
  return intern({Op::Argument, 0, Name.str(), {}, Range, Typical});
}

Polynomial SymbolTable::extent(Op Kind, unsigned Dimension) {
  bool IsId = Kind == Op::First || Kind == Op::Last;
  Interval Range{1 - IsId, INT32_MAX - IsId};
  Interval Typical{IsId ? 0 : 256, 1 << 20};
  if (Kind == Op::LocalSize)
    Typical = {8, 256};
  return intern({Kind, Dimension, {}, {}, Range, Typical});
}

SymbolId SymbolTable::addVariable(Interval Range, unsigned Rank) {
  Range = {saturate(Range.Least), saturate(Range.Greatest)};
  Symbols.push_back({Op::Constant, 0, {}, {}, Range, Range, Rank});
  return Symbols.size() - 1;
}

std::optional<Polynomial> SymbolTable::fold(Op Kind, const Polynomial &A,
                                            const Polynomial &B) const {
  if (!A.isValid() || !B.isValid())
    return Polynomial::invalid();
  if (A.asConstant() && B.asConstant()) {
    std::optional<int64_t> Value = jvm2spirv::evaluate(
        LaunchExpr::apply(Kind, {toExpr(A), toExpr(B)}), {});
    return Value ? Polynomial(*Value) : Polynomial::invalid();
  }
  if (Kind == Op::Div && B.asConstant())
    return A.dividedBy(B);
  if (Kind == Op::Div && getRange(B).Least > 0)
    return A.dividedBy(B);
  if (Kind != Op::Min && Kind != Op::Max)
    return std::nullopt;
  Interval Difference = getRange(A - B);
  if (Difference.Least < 0 && Difference.Greatest > 0)
    return std::nullopt;
  return (Difference.Least >= 0) == (Kind == Op::Max) ? A : B;
}

Polynomial SymbolTable::apply(Op Kind, const Polynomial &A,
                              const Polynomial &B) {
  if (std::optional<Polynomial> Folded = fold(Kind, A, B))
    return *Folded;
  static constexpr unsigned MaxSize = 400;
  unsigned Size = 1 + getSize(A) + getSize(B);
  if (Size > MaxSize)
    return Polynomial::invalid();
  Symbol New{.Kind = Kind,
             .Operands = {A, B},
             .Rank = std::max(getRank(A), getRank(B)),
             .Size = Size};
  computeRange(New);
  return intern(std::move(New));
}

std::optional<Polynomial> SymbolTable::getDivisionIdentity(SymbolId S) {
  const Symbol &Part = Symbols[S];
  if ((Part.Kind != Op::Div && Part.Kind != Op::Rem) || !Part.Rank)
    return std::nullopt;
  const Polynomial &Whole = Part.Operands[0], &Width = Part.Operands[1];
  Polynomial Zero = Whole - apply(Op::Div, Whole, Width) * Width -
                    apply(Op::Rem, Whole, Width);
  return Zero.isValid() ? std::optional(Zero) : std::nullopt;
}

Polynomial SymbolTable::cancelDivisions(const Polynomial &P) {
  for (SymbolId S : P.symbols()) {
    std::optional<Polynomial> Zero = getDivisionIdentity(S), Multiple;
    if (!Zero || !(Multiple = P.split(S).first.dividedBy(Zero->split(S).first)))
      continue;
    Polynomial Shorter = P - *Multiple * *Zero;
    if (Shorter.isValid() && Shorter.terms().size() < P.terms().size())
      return Shorter;
  }
  return P;
}

void SymbolTable::computeRange(Symbol &S) const {
  for (Interval Symbol::*Which : {&Symbol::Range, &Symbol::Typical})
    S.*Which = combine(S.Kind, evaluate(S.Operands[0], Which),
                       evaluate(S.Operands[1], Which));
  // What is typical does not wrap.
  if (S.Kind == Op::Signed)
    S.Typical = getTypicalRange(S.Operands[0]);
}

Interval SymbolTable::evaluate(const Polynomial &P,
                               Interval Symbol::*Which) const {
  if (!P.isValid())
    return {};
  Interval Sum{0, 0};
  for (const Polynomial::Term &T : P.terms()) {
    Interval Product{saturate(T.Coefficient), saturate(T.Coefficient)};
    // A coefficient that was cut off is no longer one number.
    if (std::abs(Product.Least) == Infinity)
      return {};
    for (SymbolId S : T.Factors)
      Product = multiply(Product, Symbols[S].*Which);
    Sum = {addEnds(Sum.Least, Product.Least, -Infinity),
           addEnds(Sum.Greatest, Product.Greatest, Infinity)};
  }
  return Sum;
}

Interval SymbolTable::getRange(const Polynomial &P) const {
  return evaluate(P, &Symbol::Range);
}

Interval SymbolTable::getTypicalRange(const Polynomial &P) const {
  return evaluate(P, &Symbol::Typical);
}

std::optional<SymbolId> SymbolTable::getLatest(const Polynomial &P) const {
  std::pair<unsigned, SymbolId> Latest;
  for (const Polynomial::Term &T : P.terms())
    for (SymbolId S : T.Factors)
      Latest = std::max(Latest, {Symbols[S].Rank, S});
  return Latest.first ? std::optional(Latest.second) : std::nullopt;
}

unsigned SymbolTable::getRank(const Polynomial &P) const {
  std::optional<SymbolId> Latest = getLatest(P);
  return Latest ? Symbols[*Latest].Rank : 0;
}

unsigned SymbolTable::getSize(const Polynomial &P) const {
  unsigned Size = 0;
  for (const Polynomial::Term &T : P.terms()) {
    ++Size;
    for (SymbolId S : T.Factors)
      Size += Symbols[S].Size;
  }
  return Size;
}

} // namespace jvm2spirv
