//===- Footprints.cpp - The part of a buffer that a slice touches ---------===//
//
// A footprint is overwritten if the kernel cannot fail and never reads the
// buffer, each work-item in a box of ids surely stores to an index that is
// linear in its ids, and those indices fill the footprint without gaps.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Analysis/Footprints.h"
#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

/// Past the end of any buffer, yet safe to multiply by the size of an element.
static constexpr int64_t Unbounded = int64_t(1) << 48;

namespace {

struct Access {
  Instruction *At;
  Claim Index; ///< Of the first element.
  int64_t Elements;
};

/// The ids from First to Last in each dimension.
class Box {
public:
  explicit Box(IndexRanges &Ranges)
      : Ranges(Ranges), Symbols(Ranges.symbols()) {
    for (unsigned D = 0; D != 3; ++D)
      Sides.push_back({*Ranges.getGlobalId(D).asSymbol(),
                       Symbols.extent(Op::First, D),
                       Symbols.extent(Op::Last, D)});
  }

  /// Whether the box's items, leaving out those that a guard turns away, all
  /// store to \p Index + 0, 1, ... up to the step between neighbouring items,
  /// and so to all of [Begin, End). Gives the needs for that.
  std::optional<Needs> covers(const Polynomial &Index, ArrayRef<Access> Stores,
                              const Polynomial &Begin, const Polynomial &End);

private:
  struct Side {
    SymbolId Id;
    Polynomial First, Last;
    Polynomial Step; ///< Of the index.
  };

  bool narrow(const Comparison &);
  bool narrow(BranchInst &, unsigned Successor);
  bool surelyStores(const Polynomial &Index, ArrayRef<Access> Stores);

  IndexRanges &Ranges;
  SymbolTable &Symbols;
  SmallVector<Side, 3> Sides;
  Needs Provided;
};

} // namespace

/// Shrinks the box to ids for which the comparison holds.
bool Box::narrow(const Comparison &Guard) {
  auto [Predicate, A, B] = Guard.ascending();
  if (ICmpInst::isEquality(Predicate))
    return false;
  Claim Left = Ranges.getExpanded(A), Right = Ranges.getExpanded(B);
  // Between natural numbers, an unsigned comparison is a signed one.
  if (CmpInst::isUnsigned(Predicate) && Symbols.getRange(Left.Value).Least < 0)
    return false;
  Symbols.add(Provided, Left.Provided);
  Symbols.add(Provided, Right.Provided);
  Polynomial Margin = Right.Value - Left.Value - ICmpInst::isLT(Predicate);
  if (Margin.isValid() && !Symbols.getLatest(Margin)) {
    Symbols.add(Provided, {Margin});
    return true;
  }
  for (Side &S : Sides) {
    auto [Slope, Rest] = Margin.split(S.Id);
    if ((Slope != 1 && Slope != -1) || Symbols.getLatest(Rest))
      continue;
    if (Slope == 1)
      S.First = Symbols.apply(Op::Max, S.First, -Rest);
    else
      S.Last = Symbols.apply(Op::Min, S.Last, Rest);
    return true;
  }
  return false;
}

bool Box::narrow(BranchInst &Branch, unsigned Successor) {
  bool Understood = true;
  return forEachConjunct(Branch.getCondition(), Successor == 0,
                         [&](Value *Part, bool Holds) {
                           std::optional<Comparison> Guard =
                               asComparison(Part, Holds);
                           Understood &= Guard && narrow(*Guard);
                         }) &&
         Understood;
}

bool Box::surelyStores(const Polynomial &Index, ArrayRef<Access> Stores) {
  SmallPtrSet<BasicBlock *, 4> Storing;
  df_iterator_default_set<BasicBlock *> Leading;
  for (const Access &Store : Stores) {
    if (Store.Index.Value != Index)
      continue;
    Symbols.add(Provided, Store.Index.Provided);
    Storing.insert(Store.At->getParent());
    for ([[maybe_unused]] BasicBlock *Block :
         inverse_depth_first_ext(Store.At->getParent(), Leading))
      ;
  }
  SmallSetVector<BasicBlock *, 16> Passed;
  Passed.insert(&Stores.front().At->getFunction()->getEntryBlock());
  for (size_t I = 0; I != Passed.size(); ++I) {
    BasicBlock *Block = Passed[I];
    if (Storing.contains(Block))
      continue;
    if (!Leading.count(Block))
      return false;
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    for (auto [Number, Next] : enumerate(successors(Block))) {
      if (Leading.count(Next))
        Passed.insert(Next);
      else if (!Branch || !narrow(*Branch, 1 - Number))
        return false;
    }
  }
  return true;
}

std::optional<Needs> Box::covers(const Polynomial &Index,
                                 ArrayRef<Access> Stores,
                                 const Polynomial &Begin,
                                 const Polynomial &End) {
  Polynomial Origin = Index;
  SmallVector<Side *, 3> Used;
  for (Side &S : Sides) {
    std::tie(S.Step, Origin) = Origin.split(S.Id);
    if (Symbols.getLatest(S.Step))
      return std::nullopt;
    if (S.Step != 0)
      Used.push_back(&S);
  }
  // The order of the sides is a guess, which the host will test.
  stable_sort(Used, [&](const Side *A, const Side *B) {
    return std::pair(Symbols.getSize(A->Step), A->Step.asConstant()) <
           std::pair(Symbols.getSize(B->Step), B->Step.asConstant());
  });
  int64_t Run = Used.empty() ? 1 : Used[0]->Step.asConstant().value_or(0);
  if (Symbols.getLatest(Origin) || Run < 1 || Run > std::ssize(Stores))
    return std::nullopt;
  for (int64_t Offset = 0; Offset != Run; ++Offset)
    if (!surelyStores(Index + Offset, Stores))
      return std::nullopt;

  Polynomial Filled = Run;
  for (const Side *S : Used) {
    Symbols.add(Provided, {S->Step - Filled, Filled - S->Step});
    Origin = Origin + S->Step * S->First;
    Filled = S->Step * (S->Last - S->First + 1);
  }
  // A slice is never empty, but a guard may leave nothing of it.
  for (auto [Dimension, S] : enumerate(Sides))
    if (S.First != Symbols.extent(Op::First, Dimension) ||
        S.Last != Symbols.extent(Op::Last, Dimension))
      Symbols.add(Provided, {S.Last - S.First});
  Symbols.add(Provided, {Begin - Origin, Origin + Filled - End});
  auto CanHold = [&](const Polynomial &Need) {
    return Need.isValid() && Symbols.getRange(Need).Greatest >= 0;
  };
  return all_of(Provided, CanHold) ? std::optional(Provided) : std::nullopt;
}

/// The type that \p I loads or stores through its operand \p Pointer, or null.
static Type *getAccessedType(const Instruction &I, const Use &Pointer) {
  if (isa<LoadInst, AtomicRMWInst>(I) && Pointer.getOperandNo() == 0)
    return I.getType();
  if (isa<StoreInst>(I) && Pointer.getOperandNo() == 1)
    return I.getOperand(0)->getType();
  if (isa<AtomicCmpXchgInst>(I) && Pointer.getOperandNo() == 0)
    return I.getOperand(1)->getType();
  return nullptr;
}

static std::optional<SmallVector<Access, 0>>
findAccesses(llvm::Argument &Buffer, int64_t ElementSize, IndexRanges &Ranges) {
  SmallVector<Access, 0> Accesses;
  SmallVector<Value *> Pointers = {&Buffer};
  while (!Pointers.empty()) {
    Value *Pointer = Pointers.pop_back_val();
    for (Use &U : Pointer->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst>(I)) {
        Pointers.push_back(I);
        continue;
      }
      Type *Accessed = getAccessedType(*I, U);
      std::optional<Claim> Offset;
      std::optional<Polynomial> Index;
      if (!Accessed || !(Offset = Ranges.getByteOffset(Pointer)) ||
          !(Index = Offset->Value.dividedBy(ElementSize)))
        return std::nullopt;
      int64_t Bytes = I->getDataLayout().getTypeStoreSize(Accessed);
      if (Bytes % ElementSize)
        return std::nullopt;
      Accesses.push_back({I, {*Index, Offset->Provided}, Bytes / ElementSize});
    }
  }
  return Accesses;
}

static bool dependsOnSlice(const LaunchExpr &E) {
  return E.Kind == Op::First || E.Kind == Op::Last ||
         any_of(E.Operands, dependsOnSlice);
}

/// The least of `Sign * index` over all accesses.
static Polynomial findLeast(ArrayRef<Access> Accesses, int Sign,
                            IndexRanges &Ranges, Needs &Provided) {
  SymbolTable &Symbols = Ranges.symbols();
  SmallVector<Polynomial, 0> Ends;
  for (const Access &A : Accesses) {
    Polynomial End = Sign > 0 ? A.Index.Value : -(A.Index.Value + A.Elements);
    std::vector<Claim> Bounds = Ranges.getLowerBounds(End, A.At->getParent());
    if (Bounds.empty())
      return Polynomial::invalid();
    const Claim &Best = *min_element(Bounds, [&](auto &Left, auto &Right) {
      auto Cost = [&](const Claim &C) {
        return std::pair(!dependsOnSlice(Symbols.toExpr(C.Value)),
                         C.Provided.size());
      };
      return Cost(Left) < Cost(Right);
    });
    Symbols.add(Provided, A.Index.Provided);
    Symbols.add(Provided, Best.Provided);
    auto IsBelow = [&](const Polynomial &Low, const Polynomial &High) {
      return Symbols.getRange(High - Low).Least >= 0;
    };
    if (any_of(Ends, [&](auto &Old) { return IsBelow(Old, Best.Value); }))
      continue;
    erase_if(Ends, [&](auto &Old) { return IsBelow(Best.Value, Old); });
    Ends.push_back(Best.Value);
  }
  Polynomial Least = Ends.front();
  for (const Polynomial &End : drop_begin(Ends))
    Least = Symbols.apply(Op::Min, Least, End);
  return Least;
}

static bool isPlainStore(const Access &A) {
  return isa<StoreInst>(A.At) && A.Elements == 1;
}

std::optional<Footprint> findFootprint(llvm::Argument &Buffer,
                                       IndexRanges &Ranges) {
  static constexpr size_t MaxAccesses = 64;
  std::optional<Argument> Described = getDescription(Buffer);
  if (!Described)
    return std::nullopt;
  auto Accesses = findAccesses(Buffer, sizeInBytes(Described->Type), Ranges);
  if (!Accesses || Accesses->empty() || Accesses->size() > MaxAccesses)
    return std::nullopt;
  SymbolTable &Symbols = Ranges.symbols();
  Needs Provided;
  Polynomial Begin = findLeast(*Accesses, 1, Ranges, Provided);
  Polynomial End = -findLeast(*Accesses, -1, Ranges, Provided);
  if (!Begin.isValid() || !End.isValid())
    return std::nullopt;

  Footprint Result{Described->Name, Symbols.toExpr(Begin), Symbols.toExpr(End)};
  if (std::optional<LaunchExpr> Valid = Symbols.toCondition(Provided)) {
    Result.Begin = LaunchExpr::apply(
        Op::Select, {*Valid, Result.Begin, LaunchExpr::constant(0)});
    Result.End = LaunchExpr::apply(
        Op::Select, {*Valid, Result.End, LaunchExpr::constant(Unbounded)});
  }
  if (!all_of(*Accesses, isPlainStore) ||
      !findOperations(*Buffer.getParent(), Operation::Check).empty())
    return Result;
  for (const Access &Store : *Accesses) {
    if (auto Filled =
            Box(Ranges).covers(Store.Index.Value, *Accesses, Begin, End)) {
      Symbols.add(Provided, *Filled);
      Result.Overwritten = true;
      Result.Provided = Symbols.toCondition(Provided);
      break;
    }
  }
  return Result;
}

} // namespace jvm2spirv
