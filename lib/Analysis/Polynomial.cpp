//===- Polynomial.cpp - Sums of products of numbered symbols --------------===//

#include "jvm2spirv/Analysis/Polynomial.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace jvm2spirv {

using Term = Polynomial::Term;

static constexpr size_t MaxTerms = 24, MaxDegree = 5;

static bool comesBefore(const Term &A, const Term &B) {
  if (A.Factors.size() != B.Factors.size())
    return A.Factors.size() > B.Factors.size();
  return A.Factors < B.Factors;
}

/// Takes one \p S out of the term's factors, if it has one.
static bool removeFactor(Term &T, SymbolId S) {
  auto *Found = find(T.Factors, S);
  if (Found == T.Factors.end())
    return false;
  T.Factors.erase(Found);
  return true;
}

Polynomial::Polynomial(int64_t Constant) : Valid(Constant != INT64_MIN) {
  if (Constant && Valid)
    Terms.push_back({{}, Constant});
}

Polynomial Polynomial::symbol(SymbolId S) {
  Polynomial Result;
  Result.Terms.push_back({{S}, 1});
  return Result;
}

Polynomial Polynomial::invalid() {
  Polynomial Result;
  Result.Valid = false;
  return Result;
}

Polynomial Polynomial::sumOf(std::vector<Term> Terms) {
  llvm::sort(Terms, comesBefore);
  Polynomial Result;
  for (Term &T : Terms) {
    if (Result.Terms.empty() || Result.Terms.back().Factors != T.Factors)
      Result.Terms.push_back(std::move(T));
    else if (int64_t &Sum = Result.Terms.back().Coefficient;
             AddOverflow(Sum, T.Coefficient, Sum))
      return invalid();
  }
  erase_if(Result.Terms, [](const Term &T) { return T.Coefficient == 0; });
  // Without the least coefficient, every one can be negated.
  auto IsTooLarge = [](const Term &T) {
    return T.Factors.size() > MaxDegree || T.Coefficient == INT64_MIN;
  };
  if (Result.Terms.size() > MaxTerms || any_of(Result.Terms, IsTooLarge))
    return invalid();
  return Result;
}

std::optional<int64_t> Polynomial::asConstant() const {
  if (!Valid || (!Terms.empty() && !Terms.front().Factors.empty()))
    return std::nullopt;
  return Terms.empty() ? 0 : Terms.front().Coefficient;
}

std::optional<SymbolId> Polynomial::asSymbol() const {
  if (Terms.size() != 1 || Terms[0].Coefficient != 1 ||
      Terms[0].Factors.size() != 1)
    return std::nullopt;
  return Terms[0].Factors[0];
}

SmallVector<SymbolId> Polynomial::symbols() const {
  SmallVector<SymbolId> Result;
  for (const Term &T : Terms)
    for (SymbolId S : T.Factors)
      if (!is_contained(Result, S))
        Result.push_back(S);
  return Result;
}

bool Polynomial::contains(SymbolId S) const {
  return any_of(Terms,
                [&](const Term &T) { return is_contained(T.Factors, S); });
}

std::pair<Polynomial, Polynomial> Polynomial::split(SymbolId S) const {
  if (!Valid)
    return {invalid(), invalid()};
  std::vector<Term> With, Without;
  for (Term T : Terms)
    (removeFactor(T, S) ? With : Without).push_back(T);
  return {sumOf(std::move(With)), sumOf(std::move(Without))};
}

std::optional<Polynomial> Polynomial::dividedBy(const Polynomial &By) const {
  if (!Valid || By.Terms.empty())
    return std::nullopt;
  if (By.Terms.size() > 1) {
    if (*this == By || *this == -By)
      return Polynomial(*this == By ? 1 : -1);
    return std::nullopt;
  }
  const Term &Divisor = By.Terms.front();
  std::vector<Term> Quotient = Terms;
  for (Term &T : Quotient) {
    if (T.Coefficient % Divisor.Coefficient ||
        !all_of(Divisor.Factors,
                [&](SymbolId S) { return removeFactor(T, S); }))
      return std::nullopt;
    T.Coefficient /= Divisor.Coefficient;
  }
  return sumOf(std::move(Quotient));
}

Polynomial Polynomial::operator-() const {
  Polynomial Result = *this;
  for (Term &T : Result.Terms)
    T.Coefficient = -T.Coefficient;
  return Result;
}

Polynomial operator+(const Polynomial &A, const Polynomial &B) {
  if (!A.Valid || !B.Valid)
    return Polynomial::invalid();
  std::vector<Term> Terms = A.Terms;
  append_range(Terms, B.Terms);
  return Polynomial::sumOf(std::move(Terms));
}

Polynomial operator-(const Polynomial &A, const Polynomial &B) {
  return A + -B;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  if (!A.Valid || !B.Valid)
    return Polynomial::invalid();
  std::vector<Term> Terms;
  for (const Term &Left : A.Terms) {
    for (const Term &Right : B.Terms) {
      Term &Product = Terms.emplace_back(Left);
      append_range(Product.Factors, Right.Factors);
      llvm::sort(Product.Factors);
      if (MulOverflow(Left.Coefficient, Right.Coefficient, Product.Coefficient))
        return Polynomial::invalid();
    }
  }
  return Polynomial::sumOf(std::move(Terms));
}

} // namespace jvm2spirv
