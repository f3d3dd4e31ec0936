//===- Placement.cpp - Where the objects that a kernel makes live ---------===//

#include "Lower/Placement.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Shape/ScalarTypes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static constexpr unsigned MaxValueScalars = 256;
static constexpr uint64_t MaxSlots = 4096;

Placement::Placement(Program &P, PointsTo &Facts, Function &F)
    : P(P), Facts(Facts), Graph(Facts.Graph) {
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      InCycles.insert(Component->begin(), Component->end());
  for (Instruction &I : instructions(F)) {
    if (any_of(Facts.objectsOf(&I),
               [&](ObjectId Id) { return Graph[Id].Site; }))
      References.push_back(&I);
    auto *Store = dyn_cast<CallBase>(&I);
    if ((P.isOp(&I, OpKind::Store) ||
         (P.isOp(&I, OpKind::PutField) && Store->arg_size() > 1)) &&
        any_of(Facts.targetsOf(*Store),
               [&](ObjectId Id) { return Graph.holdsHandles(Id); }))
      Escapes.push_back(Store);
  }
  findValues(F);
  limitValues();
}

bool Placement::repeats(const Instruction &I) const {
  return InCycles.contains(I.getParent());
}

/// The points at which a reference to what \p Site allocates is copied.
static void findCaptures(Program &P, Instruction &Site,
                         SmallVectorImpl<const Instruction *> &Captures) {
  for (Use &U : Site.uses()) {
    auto *User = cast<Instruction>(U.getUser());
    if (auto *Phi = dyn_cast<PHINode>(User))
      Captures.push_back(Phi->getIncomingBlock(U)->getTerminator());
    else if (P.isOp(User, OpKind::Narrow))
      findCaptures(P, *User, Captures);
    else if (isa<SelectInst>(User) || P.isOp(User, OpKind::Make) ||
             ((P.isOp(User, OpKind::PutField) || P.isOp(User, OpKind::Store)) &&
              U.getOperandNo() > 0))
      Captures.push_back(User);
  }
}

/// Whether \p Write can follow one of \p Captures with no \p Site between.
static bool followsCapture(const Instruction &Write, const Instruction &Site,
                           ArrayRef<const Instruction *> Captures) {
  // The site dominates the rest, so the walk back from the write ends at it.
  SmallSetVector<const BasicBlock *, 8> Before;
  const BasicBlock *Start = Write.getParent(), *Home = Site.getParent();
  if (Start != Home)
    Before.insert(pred_begin(Start), pred_end(Start));
  for (size_t I = 0; I < Before.size(); ++I)
    if (const BasicBlock *Block = Before[I]; Block != Home)
      Before.insert(pred_begin(Block), pred_end(Block));
  return any_of(Captures, [&](const Instruction *Capture) {
    return Before.contains(Capture->getParent()) ||
           (Capture->getParent() == Start && !Write.comesBefore(Capture));
  });
}

void Placement::findValues(Function &F) {
  for (ObjectId Id = 0; Id < Graph.size(); ++Id)
    if (Graph[Id].Site && !Graph[Id].isArray())
      Values.insert(Id);
  for (Instruction &I : instructions(F)) {
    const ObjectOp *Op = P.getOp(&I);
    if (!Op || !Op->Field || Op->Kind == OpKind::GetField ||
        Op->Field->is(AccStatic))
      continue;
    auto &Write = cast<CallBase>(I);
    for (ObjectId Id : Facts.targetsOf(Write)) {
      if (!isValue(Id))
        continue;
      CallBase &Site = *Graph[Id].Site;
      SmallVector<const Instruction *> Captures;
      findCaptures(P, Site, Captures);
      if (P.strip(Write.getArgOperand(0)) != &Site ||
          followsCapture(Write, Site, Captures))
        Values.erase(Id);
    }
  }
}

/// A value cannot hold itself, and should not hold too much.
void Placement::limitValues() {
  DenseMap<ObjectId, unsigned> Sizes; // 0 while it is being found.
  auto SizeOf = [&](auto &Self, ObjectId Id) -> unsigned {
    if (!isValue(Id))
      return 2;
    if (auto [It, IsNew] = Sizes.try_emplace(Id); !IsNew) {
      if (It->second)
        return It->second;
      Values.erase(Id);
      return 2;
    }
    unsigned Size = 2;
    for (const auto &[Field, Held] : Graph[Id].Cells) {
      unsigned Largest = 1;
      for (ObjectId Inner : Held)
        Largest = std::max(Largest, Self(Self, Inner));
      Size += Largest;
    }
    if (Size > MaxValueScalars)
      Values.erase(Id);
    return Sizes[Id] = isValue(Id) ? Size : 2;
  };
  for (ObjectId Id = 0; Id < Graph.size(); ++Id)
    SizeOf(SizeOf, Id);
}

const Layout &Placement::layoutOf(Type *Ty, const ObjectSet &Objects) {
  auto [It, IsNew] = Layouts.try_emplace({Ty, Objects});
  Layout &Result = It->second;
  if (!IsNew)
    return Result;
  if (!Ty->isPointerTy())
    return Result = {.Scalar = Ty, .Types = {Ty}};

  MapVector<const FieldInfo *, ObjectSet> Fields;
  for (ObjectId Id : Objects)
    if (isValue(Id))
      for (const auto &[Field, Held] : Graph[Id].Cells)
        unite(Fields[Field], Held);
  Result.Objects = Objects;
  Result.Types.assign(2, Type::getInt32Ty(Ty->getContext()));
  for (const auto &[Field, Held] : Fields) {
    const Layout &Inner = layoutOf(P.stackType(Field->Descriptor), Held);
    Result.Fields.emplace_back(Field, &Inner);
    append_range(Result.Types, Inner.Types);
  }
  return Result;
}

const Layout &Placement::layoutOf(Value *V) {
  return layoutOf(V->getType(), Facts.objectsOf(V));
}

const Layout &Placement::layoutOf(Cell Where) {
  auto [Id, Field] = Where;
  StringRef Descriptor =
      Field ? Field->Descriptor : Graph[Id].elementDescriptor();
  if (isReference(Descriptor))
    return layoutOf(P.ReferenceType, Graph[Id].Cells.lookup(Field));
  return layoutOf(
      Field ? P.stackType(Descriptor)
            : getStorageType(P.M.getContext(), getScalarType(Descriptor)),
      {});
}

bool Placement::isFrom(ArrayRef<ObjectId> Objects, const Value *Site) const {
  return any_of(Objects, [&](ObjectId Id) { return Graph[Id].Site == Site; });
}

unsigned Placement::countReferences(const Layout &L, const Value *Site) const {
  unsigned Count = isFrom(L.Objects, Site);
  for (auto [Field, Inner] : L.Fields)
    Count += countReferences(*Inner, Site);
  return Count;
}

const SmallPtrSetImpl<const BasicBlock *> &Placement::liveOut(Instruction &V) {
  auto [It, IsNew] = LiveOut.try_emplace(&V);
  if (!IsNew)
    return It->second;
  SmallVector<const BasicBlock *> Pending;
  auto LiveIn = [&](const BasicBlock *Block) {
    if (Block != V.getParent())
      append_range(Pending, predecessors(Block));
  };
  for (Use &U : V.uses())
    if (auto *Phi = dyn_cast<PHINode>(U.getUser()))
      Pending.push_back(Phi->getIncomingBlock(U));
    else
      LiveIn(cast<Instruction>(U.getUser())->getParent());
  while (!Pending.empty())
    if (const BasicBlock *Block = Pending.pop_back_val();
        It->second.insert(Block).second)
      LiveIn(Block);
  return It->second;
}

SmallVector<Value *> Placement::liveAfter(const Instruction &Point) {
  const BasicBlock *Block = Point.getParent();
  auto IsUsedLater = [&](const User *U) {
    const auto *I = cast<Instruction>(U);
    return I->getParent() == Block && Point.comesBefore(I);
  };
  SmallVector<Value *> Live;
  for (Instruction *V : References)
    if ((V->getParent() != Block || V->comesBefore(&Point)) &&
        (liveOut(*V).contains(Block) || any_of(V->users(), IsUsedLater)))
      Live.push_back(V);
  return Live;
}

Slots Placement::findReferences(const Instruction &Point, const Value *Site) {
  SmallSetVector<ObjectId, 8> Reached;
  Reached.insert(KernelObject);
  auto Holds = [&](auto &Self, const Layout &L) -> bool {
    bool Found = isFrom(L.Objects, Site);
    for (ObjectId Id : L.Objects)
      if (Graph[Id].Site && !isValue(Id))
        Reached.insert(Id);
    for (auto [Field, Inner] : L.Fields)
      Found |= Self(Self, *Inner);
    return Found;
  };

  Slots Result;
  for (Value *V : liveAfter(Point))
    if (Holds(Holds, layoutOf(V)))
      Result.Live.push_back(V);
  for (size_t I = 0; I < Reached.size(); ++I) {
    ObjectId Id = Reached[I];
    const AbstractObject &Object = Graph[Id];
    for (const auto &[Field, Held] : Object.Cells)
      if (Holds(Holds, layoutOf({Id, Field})))
        Result.Holders.emplace_back(Id, Field);
    if (Object.isArray() && Object.Level + 1 < Object.Site->arg_size())
      Reached.insert(Graph.fresh(*Object.Site, Object.Level + 1));
  }
  return Result;
}

DenseSet<const Value *> Placement::findPooledSites() {
  DenseSet<const Value *> Pooled;
  for (CallBase *Store : Escapes) {
    const Layout &Stored =
        layoutOf(Store->getArgOperand(Store->arg_size() - 1));
    auto Visit = [&](auto &Self, const Layout &L) -> void {
      for (ObjectId Id : L.Objects) {
        const CallBase *Site = Graph[Id].Site;
        if (!Site || !Graph.canBecomeRow(Graph[Id]))
          continue;
        Slots Later = findReferences(*Store, Site);
        if (!isValue(Id) || countReferences(Stored, Site) > 1 ||
            !Later.Live.empty() || !Later.Holders.empty())
          Pooled.insert(Site);
      }
      for (auto [Field, Inner] : L.Fields)
        Self(Self, *Inner);
    };
    Visit(Visit, Stored);
  }
  return Pooled;
}

/// How many of each of its cells the instances of an object have in all.
std::optional<uint64_t> Placement::countInstances(ObjectId Id) {
  const AbstractObject &Object = Graph[Id];
  if (!Object.Site)
    return 1;
  if (Counting.contains(Object.Site))
    return std::nullopt;
  uint64_t Count = slotsOf(*Object.Site).Count;
  if (Object.isArray())
    for (unsigned Level = 0; Level <= Object.Level; ++Level) {
      auto *Length = dyn_cast<ConstantInt>(Object.Site->getArgOperand(Level));
      if (!Length)
        return std::nullopt;
      Count = SaturatingMultiply(
          Count, Length->isNegative() ? 0 : Length->getZExtValue());
    }
  return Count;
}

const Slots &Placement::slotsOf(CallBase &Site) {
  auto [It, IsNew] = SlotsOf.try_emplace(&Site);
  if (!IsNew || !repeats(Site) || isValue(Graph.fresh(Site)))
    return It->second;

  Slots Result = findReferences(Site, &Site);
  if (P.getOp(&Site)->Space == AddressSpace::Local) {
    if (!Result.Live.empty() || !Result.Holders.empty())
      P.refuse(Site,
               "cannot make this local array in a loop that keeps an earlier "
               "one: on a device each call has one array",
               "ask for each local array before the loop, and swap them");
    return It->second;
  }
  uint64_t Count = 1;
  for (Value *V : Result.Live)
    Count += countReferences(layoutOf(V), &Site);
  Counting.insert(&Site);
  for (Cell Holder : Result.Holders)
    Count = SaturatingMultiplyAdd<uint64_t>(
        countInstances(Holder.first).value_or(MaxSlots),
        countReferences(layoutOf(Holder), &Site), Count);
  Counting.erase(&Site);
  if (Count > MaxSlots) {
    P.refuse(Site,
             "cannot allocate this " + simpleName(P.getOp(&Site)->Class) +
                 ": an unbounded number of them may be alive at once, and a "
                 "device has no heap",
             "keep the objects in an array of a small constant size, or store "
             "them in an array that the host passes");
    return It->second;
  }
  Result.Count = Count;
  return It->second = std::move(Result);
}
