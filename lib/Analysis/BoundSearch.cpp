//===- BoundSearch.cpp - Eliminates the symbols that vary -----------------===//

#include "BoundSearch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

static constexpr unsigned MaxDepth = 16, MaxBounds = 5;
/// Typical indices lie well within this distance of zero.
static constexpr int64_t FarBelow = -(int64_t(1) << 30);

BoundSearch::BoundSearch(IndexRanges &Ranges, const BlockFacts &Known)
    : Ranges(Ranges), Symbols(Ranges.Symbols) {
  append_range(Facts, make_pointer_range(Known.Facts));
}

/// The sign that a polynomial has if its symbols are large.
int BoundSearch::guessSign(const Polynomial &P) const {
  Interval Typical = Symbols.getTypicalRange(P);
  if (Typical.Least >= 0 || Typical.Greatest <= 0)
    return Typical.Least >= 0 ? 1 : -1;
  return P.isValid() && P.terms().front().Coefficient < 0 ? -1 : 1;
}

bool BoundSearch::isSettled(const Bounds &Found) const {
  return Wanted.Proof && any_of(Found, [&](const Claim &C) {
           return C.Provided.empty() && Symbols.getRange(C.Value).Least >= 0;
         });
}

void BoundSearch::insert(Bounds &Found, Claim New) {
  auto Beats = [&](const Claim &A, const Claim &B) {
    return (Wanted.Proof ? Symbols.implies(B.Value, A.Value)
                         : Symbols.getRange(A.Value - B.Value).Least >= 0) &&
           Symbols.implies(B.Provided, A.Provided);
  };
  if (!New.Value.isValid() ||
      any_of(Found, [&](const Claim &Old) { return Beats(Old, New); }))
    return;
  erase_if(Found, [&](const Claim &Old) { return Beats(New, Old); });
  Found.push_back(std::move(New));
  if (Found.size() > MaxBounds) {
    auto Neediest = max_element(reverse(Found), [](auto &A, auto &B) {
      return A.Provided.size() < B.Provided.size();
    });
    Found.erase(std::prev(Neediest.base()));
  }
}

BoundSearch::Bounds BoundSearch::boundFixed(const Polynomial &P) {
  if (Wanted.Proof) {
    if (Symbols.getRange(P).Least >= 0)
      return {{0}};
    for (const Fact *F : Facts)
      if (F->Provided.empty() && !Symbols.getLatest(F->Value) &&
          Symbols.implies(F->Value, P))
        return {{0}};
  }
  if (Symbols.getTypicalRange(P).Greatest < Wanted.Floor)
    return {};
  return {{P}};
}

/// Bounds \p P by what is left after taking a multiple of \p Natural from it.
void BoundSearch::subtract(const Polynomial &P, const Polynomial &Multiple,
                           const Polynomial &Natural, Needs Provided,
                           Bounds &Found) {
  if (guessSign(Multiple) < 0 || isSettled(Found))
    return;
  Bounds Rest = bound(P - Multiple * Natural);
  std::optional<Needs> Sign;
  if (Rest.empty() || !(Sign = findProof(Multiple)))
    return;
  Symbols.add(Provided, *Sign);
  for (Claim &C : Rest) {
    Symbols.add(C.Provided, Provided);
    insert(Found, std::move(C));
  }
}

void BoundSearch::applyFact(const Polynomial &P, SymbolId S, const Fact &F,
                            Bounds &Found) {
  if (!F.Value.contains(S) || F.Pivot.value_or(S) != S)
    return;
  Polynomial Slope = P.split(S).first;
  auto [Scale, Rest] = F.Value.split(S);
  int Sign = guessSign(Scale);
  if (Sign != guessSign(Slope))
    return;
  Polynomial Magnitude = Scale * Sign;
  std::optional<Polynomial> Multiple = Slope.dividedBy(Scale);

  // A symbol is a whole number, so `4 * k <= n` puts it at `n / 4` or below.
  if (Magnitude != 1 && !Symbols.getLatest(Magnitude) &&
      (Sign < 0 || !Multiple)) {
    if (std::optional<Needs> Provided = findProof(Magnitude - 1)) {
      Symbols.add(*Provided, F.Provided);
      subtract(P, Slope * Sign,
               Polynomial::symbol(S) * Sign +
                   Symbols.apply(Op::Div, Rest, Magnitude),
               *Provided, Found);
      // Without rounding, the bound is only better if something cancels.
      if (!Symbols.getLatest(Rest))
        return;
    }
  }
  if (Multiple)
    subtract(P, *Multiple, F.Value, F.Provided, Found);
}

/// A quotient grows with its dividend.
void BoundSearch::boundQuotient(const Polynomial &P, SymbolId S,
                                Bounds &Found) {
  const Polynomial &Dividend = Symbols[S].Operands[0];
  const Polynomial &Divisor = Symbols[S].Operands[1];
  std::optional<Needs> Positive;
  if (Symbols.getLatest(Divisor) || !(Positive = findProof(Divisor)))
    return;
  Polynomial Slope = P.split(S).first;
  int Sign = guessSign(Slope);
  Bounds Ends;
  {
    SaveAndRestore Inner(Wanted, {false, Wanted.Slice, FarBelow});
    Ends = bound(Dividend * Sign);
  }
  for (Claim &End : Ends) {
    Symbols.add(End.Provided, *Positive);
    Polynomial Quotient = Symbols.apply(Op::Div, End.Value * Sign, Divisor);
    subtract(P, Slope * Sign, (Polynomial::symbol(S) - Quotient) * Sign,
             End.Provided, Found);
  }
}

/// Bounds that have the same needs are as good as their maximum.
BoundSearch::Bounds BoundSearch::merge(const Bounds &Found) {
  Bounds Merged;
  for (const Claim &C : Found) {
    auto Same = find_if(
        Merged, [&](const Claim &Old) { return Old.Provided == C.Provided; });
    if (Same == Merged.end())
      Merged.push_back(C);
    else if (Polynomial Best = Symbols.apply(Op::Max, Same->Value, C.Value);
             Best.isValid())
      Same->Value = Best;
  }
  return Merged;
}

void BoundSearch::boundCases(const Polynomial &P, SymbolId S,
                             ArrayRef<Case> Cases, Bounds &Found) {
  auto [Slope, Rest] = P.split(S);
  Bounds All;
  for (const Case &C : Cases) {
    size_t Outer = Facts.size();
    for (const Fact &F : C.Known.Facts)
      if (none_of(Facts,
                  [&](const Fact *Old) { return Old->Value == F.Value; }))
        Facts.push_back(&F);
    Bounds One = merge(bound(Slope * C.Value + Rest));
    Facts.truncate(Outer);

    Bounds Both;
    for (const Claim &A : All) {
      for (Claim B : One) {
        Symbols.add(B.Provided, A.Provided);
        insert(Both, {Symbols.apply(Op::Min, A.Value, B.Value), B.Provided});
      }
    }
    All = &C == Cases.begin() ? One : Both;
    if (All.empty())
      return;
  }
  for (Claim &C : All)
    insert(Found, std::move(C));
}

BoundSearch::Bounds BoundSearch::bound(const Polynomial &P) {
  if (!P.isValid())
    return {};
  std::optional<SymbolId> S = Symbols.getLatest(P);
  if (!S || (Wanted.Proof && Symbols.getRange(P).Least >= 0))
    return boundFixed(P);
  if (Depth == MaxDepth || !StepsLeft || !Ranges.StepsLeft)
    return {};
  --StepsLeft;
  --Ranges.StepsLeft;
  SaveAndRestore Deeper(Depth, Depth + 1);

  Bounds Found;
  // A branch's fact may bring in later symbols, so a path uses it only once.
  for (const Fact *F : to_vector(reverse(Facts))) {
    if (is_contained(InUse, F) ||
        (F->Pivot && any_of(InUse, [&](const Fact *Used) {
           return Used->Pivot == F->Pivot;
         })))
      continue;
    InUse.push_back(F);
    applyFact(P, *S, *F, Found);
    InUse.pop_back();
  }

  const Symbol &Latest = Symbols[*S];
  if (Latest.Kind == Op::Div && !isSettled(Found))
    boundQuotient(P, *S, Found);
  auto Sliced = Ranges.SliceDefinitions.find(*S);
  bool IsSliced = Wanted.Slice && Sliced != Ranges.SliceDefinitions.end();
  for (const Fact &F :
       IsSliced ? ArrayRef(Sliced->second) : Ranges.getDefinition(*S))
    applyFact(P, *S, F, Found);
  if (isSettled(Found))
    return Found;

  if (Latest.Kind == (guessSign(P.split(*S).first) > 0 ? Op::Min : Op::Max))
    boundCases(P, *S, {{Latest.Operands[0]}, {Latest.Operands[1]}}, Found);
  else
    boundCases(P, *S, Ranges.getCases(*S), Found);
  return Found;
}

std::vector<Needs> BoundSearch::findProofs(const Polynomial &P) {
  SaveAndRestore Proving(Wanted, {});
  std::vector<Needs> Proofs;
  for (Claim &C : bound(P)) {
    Symbols.add(C.Provided, {C.Value});
    Proofs.push_back(std::move(C.Provided));
  }
  // One that holds only if a width is 1 or 2 would just lengthen the condition.
  auto IsRare = [&](const Needs &Proof) {
    return any_of(Proof, [&](const Polynomial &Need) {
      Interval Typical = Symbols.getTypicalRange(Need);
      return Typical.Greatest <= 1 && Typical.Least < -256;
    });
  };
  if (!all_of(Proofs, IsRare))
    erase_if(Proofs, IsRare);
  return Proofs;
}

std::optional<Needs> BoundSearch::findProof(const Polynomial &P) {
  if (Symbols.getRange(P).Least >= 0)
    return Needs();
  std::vector<Needs> Proofs = findProofs(P);
  if (Proofs.empty())
    return std::nullopt;
  // A proof is the safer the further its needs typically are from failing.
  auto Risk = [&](const Needs &Proof) {
    std::pair<unsigned, unsigned> Sum;
    for (const Polynomial &Need : Proof) {
      Sum.first += Symbols.getTypicalRange(Need).Least < 0;
      Sum.second += Symbols.getSize(Need);
    }
    return Sum;
  };
  const Needs &Best = *min_element(Proofs, [&](const Needs &A, const Needs &B) {
    return Risk(A) < Risk(B);
  });
  return Risk(Best).first ? Symbols.anyOf(Proofs) : Best;
}

std::vector<Claim> BoundSearch::findSliceBounds(const Polynomial &P) {
  Wanted = {false, true, FarBelow};
  return merge(bound(P));
}

} // namespace jvm2spirv
