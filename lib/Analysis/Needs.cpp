//===- Needs.cpp - Conditions on a launch, and their form for the host ----===//

#include "jvm2spirv/Analysis/Symbols.h"

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

/// The symbol, if \p P is a minimum or a maximum. As a need, a minimum is a
/// conjunction and a maximum a disjunction.
const Symbol *SymbolTable::asExtreme(const Polynomial &P) const {
  std::optional<SymbolId> S = P.asSymbol();
  if (S && (Symbols[*S].Kind == Op::Min || Symbols[*S].Kind == Op::Max))
    return &Symbols[*S];
  return nullptr;
}

bool SymbolTable::implies(const Polynomial &Given,
                          const Polynomial &Goal) const {
  if (getRange(Goal).Least >= 0 || getRange(Goal - Given).Least >= 0)
    return true;
  auto Gives = [&](const Polynomial &Part) { return implies(Part, Goal); };
  auto Follows = [&](const Polynomial &Part) { return implies(Given, Part); };
  const Symbol *From = asExtreme(Given), *To = asExtreme(Goal);
  if (From && From->Kind == Op::Max)
    return all_of(From->Operands, Gives);
  if (To && To->Kind == Op::Min)
    return all_of(To->Operands, Follows);
  if (To)
    return any_of(To->Operands, Follows);
  return From && any_of(From->Operands, Gives);
}

bool SymbolTable::implies(const Needs &Given, const Needs &Goals) const {
  return all_of(Goals, [&](const Polynomial &Goal) {
    return getRange(Goal).Least >= 0 ||
           any_of(Given, [&](const Polynomial &P) { return implies(P, Goal); });
  });
}

void SymbolTable::add(Needs &To, const Needs &More) const {
  for (const Polynomial &Need : More) {
    if (const Symbol *S = asExtreme(Need); S && S->Kind == Op::Min) {
      add(To, {S->Operands[0], S->Operands[1]});
    } else if (!implies(To, {Need})) {
      erase_if(To, [&](const Polynomial &Old) { return implies(Need, Old); });
      To.push_back(Need);
    }
  }
}

Needs SymbolTable::anyOf(ArrayRef<Needs> Options) {
  Needs Common;
  for (const Polynomial &Need : Options.front())
    if (all_of(Options, [&](const Needs &O) { return implies(O, {Need}); }))
      Common.push_back(Need);

  std::optional<Polynomial> Any;
  for (const Needs &Option : Options) {
    std::optional<Polynomial> All;
    for (const Polynomial &Need : Option)
      if (!implies(Common, {Need}))
        All = All ? apply(Op::Min, *All, Need) : Need;
    if (!All)
      return Common;
    // Leaving an option out only asks more of the launch.
    Polynomial Wider = Any ? apply(Op::Max, *Any, *All) : *All;
    if (Wider.isValid())
      Any = Wider;
  }
  if (!Any)
    return Options.front();
  add(Common, {*Any});
  return Common;
}

/// Applies an associative operator to one operand or more.
static LaunchExpr join(Op Kind, std::vector<LaunchExpr> Operands) {
  std::vector<LaunchExpr> Flat;
  for (LaunchExpr &Operand : Operands) {
    if (Operand.Kind == Kind)
      append_range(Flat, Operand.Operands);
    else
      Flat.push_back(std::move(Operand));
  }
  return Flat.size() == 1 ? Flat[0] : LaunchExpr::apply(Kind, std::move(Flat));
}

LaunchExpr SymbolTable::toExpr(SymbolId Id) const {
  const Symbol &S = Symbols[Id];
  LaunchExpr Result{S.Kind, S.Dimension, S.Name};
  for (const Polynomial &Operand : S.Operands)
    Result.Operands.push_back(toExpr(Operand));
  return Result;
}

/// The magnitude of the sum of the terms that have the given sign.
LaunchExpr SymbolTable::sumOfSign(const Polynomial &P, int Sign) const {
  std::vector<LaunchExpr> Terms;
  for (const Polynomial::Term &T : P.terms()) {
    int64_t Magnitude = T.Coefficient * Sign;
    if (Magnitude < 0)
      continue;
    std::vector<LaunchExpr> Factors;
    if (Magnitude != 1 || T.Factors.empty())
      Factors.push_back(LaunchExpr::constant(Magnitude));
    for (SymbolId S : T.Factors)
      Factors.push_back(toExpr(S));
    Terms.push_back(join(Op::Mul, std::move(Factors)));
  }
  return Terms.empty() ? LaunchExpr::constant(0)
                       : join(Op::Add, std::move(Terms));
}

LaunchExpr SymbolTable::toExpr(const Polynomial &P) const {
  if (std::optional<int64_t> Value = P.asConstant())
    return LaunchExpr::constant(*Value);
  LaunchExpr Plus = sumOfSign(P, 1), Minus = sumOfSign(P, -1);
  if (Minus == LaunchExpr::constant(0))
    return Plus;
  return LaunchExpr::apply(Op::Sub, {std::move(Plus), std::move(Minus)});
}

LaunchExpr SymbolTable::toTest(const Polynomial &Need) const {
  if (const Symbol *S = asExtreme(Need))
    return join(S->Kind == Op::Min ? Op::And : Op::Or,
                {toTest(S->Operands[0]), toTest(S->Operands[1])});
  return LaunchExpr::apply(Op::LessEqual,
                           {sumOfSign(Need, -1), sumOfSign(Need, 1)});
}

/// Takes a need of the form `symbol + constant` into the symbol's range.
bool SymbolTable::narrow(const Polynomial &Need) {
  SmallVector<SymbolId> Used = Need.symbols();
  if (Used.size() != 1 || !Symbols[Used[0]].Operands.empty())
    return false;
  std::optional<int64_t> Least =
      (Polynomial::symbol(Used[0]) - Need).asConstant();
  Interval &Range = Symbols[Used[0]].Range;
  if (!Least || *Least > Range.Greatest)
    return false;
  Range.Least = std::max(Range.Least, *Least);
  return true;
}

std::optional<LaunchExpr> SymbolTable::toCondition(const Needs &All) const {
  Needs Distinct;
  add(Distinct, All);
  // Once the signs of the arguments are known, much else follows from the rest.
  SymbolTable Narrowed = *this;
  Needs Signs, Others, Kept;
  for (const Polynomial &Need : Distinct)
    (Narrowed.narrow(Need) ? Signs : Others).push_back(Need);
  for (Symbol &S : Narrowed.Symbols)
    if (!S.Operands.empty())
      Narrowed.computeRange(S);
  Narrowed.add(Kept, Others);

  std::optional<LaunchExpr> Result;
  for (const Polynomial &Need : concat<Polynomial>(Signs, Kept))
    Result = both(std::move(Result), toTest(Need));
  return Result;
}

std::optional<LaunchExpr> both(std::optional<LaunchExpr> A,
                               std::optional<LaunchExpr> B) {
  if (!A || !B)
    return A ? A : B;
  return join(Op::And, {std::move(*A), std::move(*B)});
}

} // namespace jvm2spirv
