//===- NewArrays.cpp - Memory for the arrays that a kernel makes ----------===//

#include "Lower/NewArrays.h"
#include "Lower/KernelArguments.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// A CPU driver keeps private memory on a thread's stack, for a whole group if
/// the kernel has a barrier.
static constexpr uint64_t MaxPrivateBytes = 4096;

static CallInst *createPlaceholder(Function &F, Type *Ty) {
  Function *Opaque =
      Function::Create(FunctionType::get(Ty, false), Function::ExternalLinkage,
                       "", F.getParent());
  return CallInst::Create(Opaque, "", F.getEntryBlock().begin());
}

/// The call that records a length, unless its site has turned out dead.
static CallInst *findMarker(Function *Marker) {
  return Marker && !Marker->use_empty() ? cast<CallInst>(Marker->user_back())
                                        : nullptr;
}

Value *NewArrays::length(Function &F, const CallBase &Site, unsigned Level) {
  Value *&Known = Placeholders[{&Site, Level}];
  if (!Known) {
    Known = Site.getArgOperand(Level);
    if (auto *Fixed = dyn_cast<ConstantInt>(Known)) {
      Known = Fixed->isNegative() ? Constant::getNullValue(Known->getType())
                                  : Fixed;
    } else {
      CallInst *Placeholder = createPlaceholder(F, Known->getType());
      Lengths.insert({Known = Placeholder, {Placeholder}});
    }
  }
  return Known;
}

void NewArrays::setLength(Emitter &E, const CallBase &Site, unsigned Level,
                          Value *V) {
  auto *It =
      Lengths.find(length(*E.GetInsertBlock()->getParent(), Site, Level));
  if (It == Lengths.end())
    return;
  It->second.Marker =
      Function::Create(FunctionType::get(E.getVoidTy(), V->getType(), false),
                       Function::ExternalLinkage, "", P.M);
  E.CreateCall(It->second.Marker, V)->setCannotDuplicate();
}

Value *NewArrays::reserve(Function &F, ScalarType Type, AddressSpace Space,
                          unsigned Factor, ArrayRef<Value *> Dimensions) {
  CallInst *Placeholder = createPlaceholder(
      F, PointerType::get(F.getContext(), getAddressSpaceNumber(Space)));
  Reservations.push_back({Placeholder,
                          Type,
                          Space,
                          Factor,
                          {Dimensions.begin(), Dimensions.end()}});
  return Placeholder;
}

Value *NewArrays::hoist(Value *V, IRBuilder<> &Entry,
                        DenseMap<Value *, Value *> &Done) {
  if (auto *It = Lengths.find(V); It != Lengths.end())
    return It->second.IsPending ? nullptr : resolve(It->second, Entry).Resolved;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return V;
  if (auto [It, IsNew] = Done.try_emplace(V); !IsNew)
    return It->second;
  if (isa<PHINode, SelectInst>(I))
    if (Value *Common = hoistCommon(V, Entry, Done))
      return Done[V] = Common;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    Value *Chosen = hoistPhi(*Phi, Entry, Done);
    return Done[V] = Chosen;
  }
  if (I->mayReadOrWriteMemory())
    return nullptr;

  SmallVector<Value *> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(hoist(Operand, Entry, Done)))
      return nullptr;
  // The condition that kept this divisor from 0 may have stayed behind.
  if (I->isIntDivRem() && !isa<Constant>(Operands[1]))
    Operands[1] =
        Entry.CreateSelect(Entry.CreateIsNull(Operands[1]),
                           ConstantInt::get(I->getType(), 1), Operands[1]);
  if (Value *Simple =
          simplifyInstructionWithOperands(I, Operands, P.M.getDataLayout()))
    return Done[V] = Simple;
  Instruction *Copy = Entry.Insert(I->clone());
  Copy->dropPoisonGeneratingFlags();
  for (auto [Use, Operand] : zip(Copy->operands(), Operands))
    Use = Operand;
  return Done[V] = Copy;
}

/// Turns the branches that lead to a phi into selects. One that a loop
/// decides gives null.
Value *NewArrays::hoistPhi(PHINode &Phi, IRBuilder<> &Entry,
                           DenseMap<Value *, Value *> &Done) {
  BasicBlock *Fork = Dominators[Phi.getParent()]->getIDom()->getBlock();
  DenseMap<BasicBlock *, Value *> Runs = {{Fork, Entry.getTrue()}};
  auto IsTaken = [&](auto &Self, BasicBlock *From, BasicBlock *To) -> Value * {
    // What enters a loop on the way leaves it by its only exit.
    if (Loop *L = Loops.getLoopFor(From);
        L && !L->contains(To) && !L->contains(Fork) && L->getExitBlock() &&
        L->getLoopPredecessor())
      return Self(Self, L->getLoopPredecessor(), L->getHeader());
    if (Runs.try_emplace(From).second) {
      Value *Any = Entry.getFalse();
      for (BasicBlock *Before : predecessors(From)) {
        Value *Edge = Self(Self, Before, From);
        if (!Edge)
          return nullptr;
        Any = Entry.CreateOr(Edge, Any);
      }
      Runs[From] = Any;
    }
    Value *Reached = Runs[From];
    auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
    if (!Reached || !Branch || From->getUniqueSuccessor())
      return Branch ? Reached : nullptr;
    Value *Condition = hoist(Branch->getCondition(), Entry, Done);
    if (!Condition)
      return nullptr;
    return Entry.CreateLogicalAnd(Reached, Branch->getSuccessor(0) == To
                                               ? Condition
                                               : Entry.CreateNot(Condition));
  };

  Value *Result = nullptr;
  for (Use &Incoming : Phi.incoming_values()) {
    Value *Taken =
        IsTaken(IsTaken, Phi.getIncomingBlock(Incoming), Phi.getParent());
    Value *One = Taken ? hoist(Incoming, Entry, Done) : nullptr;
    if (!One)
      return nullptr;
    Result = Result ? Entry.CreateSelect(Taken, One, Result) : One;
  }
  return Result;
}

/// What a select may give when its condition is \p Side. A reference's fields
/// are phis beside its tag, and hold zeros where the tag is another object's.
static SmallVector<Value *> getChoices(SelectInst &Select, bool Side) {
  Value *Arm = Side ? Select.getTrueValue() : Select.getFalseValue();
  auto *Field = dyn_cast<PHINode>(Arm);
  auto *Test = dyn_cast<ICmpInst>(Select.getCondition());
  auto *Tag = Test ? dyn_cast<PHINode>(Test->getOperand(0)) : nullptr;
  auto *Wanted = Test ? dyn_cast<ConstantInt>(Test->getOperand(1)) : nullptr;
  if (!Field || !Tag || !Wanted || Field->getParent() != Tag->getParent())
    return {Arm};
  SmallVector<Value *> Choices;
  for (BasicBlock *From : Field->blocks()) {
    auto *Known = dyn_cast<ConstantInt>(Tag->getIncomingValueForBlock(From));
    if (!Known || ICmpInst::compare(Known->getValue(), Wanted->getValue(),
                                    Test->getPredicate()) == Side)
      Choices.push_back(Field->getIncomingValueForBlock(From));
  }
  return Choices;
}

Value *NewArrays::hoistCommon(Value *V, IRBuilder<> &Entry,
                              DenseMap<Value *, Value *> &Done) {
  SmallSetVector<Value *, 8> Choices;
  Choices.insert(V);
  Value *Common = nullptr;
  for (size_t I = 0; I < Choices.size(); ++I) {
    Value *Choice = Choices[I];
    if (auto *It = Lengths.find(Choice); It != Lengths.end()) {
      if (CallInst *Marker = findMarker(It->second.Marker))
        Choices.insert(Marker->getArgOperand(0));
    } else if (auto *Select = dyn_cast<SelectInst>(Choice)) {
      for (bool Side : {true, false})
        for (Value *Arm : getChoices(*Select, Side))
          Choices.insert(Arm);
    } else if (auto *Phi = dyn_cast<PHINode>(Choice)) {
      Choices.insert(Phi->value_op_begin(), Phi->value_op_end());
    } else {
      Value *One = hoist(Choice, Entry, Done);
      std::optional<LaunchExpr> OnHost = One ? toLaunchExpr(One) : std::nullopt;
      if (!OnHost || (Common && OnHost != toLaunchExpr(Common)))
        return nullptr;
      Common = One;
    }
  }
  return Common;
}

static bool hasCall(const LaunchExpr &E) {
  return E.Kind == LaunchExpr::Op::Call || any_of(E.Operands, hasCall);
}

const NewArrays::Length &NewArrays::resolve(Length &L, IRBuilder<> &Entry) {
  // 0 serves for a site that turned out dead, and for one that is refused.
  if (L.Resolved)
    return L;
  L.Resolved = Entry.getInt32(0);
  CallInst *Marker = findMarker(L.Marker);
  if (!Marker)
    return L;

  DenseMap<Value *, Value *> Done;
  L.IsPending = true;
  Value *Size = hoistCommon(Marker->getArgOperand(0), Entry, Done);
  if (!Size)
    Size = hoist(Marker->getArgOperand(0), Entry, Done);
  if (!Size || !toLaunchExpr(Size))
    Size = cancelTerms(Marker->getArgOperand(0), Entry,
                       [&](Value *V) { return hoist(V, Entry, Done); });
  L.IsPending = false;
  if (Size && Size != L.Resolved)
    Size = Entry.CreateSelect(Entry.CreateIsNeg(Size), Entry.getInt32(0), Size);
  if (std::optional<LaunchExpr> OnHost =
          Size ? toLaunchExpr(Size) : std::nullopt) {
    L.Resolved = Size;
    L.OnHost = std::move(*OnHost);
  } else {
    P.refuse(
        *Marker,
        "cannot allocate this array: its length is neither a constant nor "
        "fixed for the launch",
        "compute the length from constants, fields, the lengths of "
        "arrays and the range's size, or allocate the most that is needed");
  }
  return L;
}

/// Replaces a pointer with one that may lie in another address space.
static void rebase(Instruction &Old, Value *New) {
  for (Use &U : make_early_inc_range(Old.uses())) {
    U = New;
    if (auto *Element = dyn_cast<GetElementPtrInst>(U.getUser()))
      Element->mutateType(New->getType());
  }
  Old.eraseFromParent();
}

Function *NewArrays::resolve(Function &Kernel) {
  BasicBlock &First = Kernel.getEntryBlock();
  IRBuilder<> Entry(&First, First.begin());
  Instruction *Anchor = Entry.CreateAlloca(Entry.getInt8Ty());
  Entry.SetInsertPoint(Anchor);
  Dominators.recalculate(Kernel);
  Loops.analyze(Dominators);
  for (auto &[Placeholder, L] : Lengths)
    resolve(L, Entry);

  KernelArguments Scratch(Kernel.getContext());
  for (auto &[Placeholder, L] : Lengths) {
    if (CallInst *Marker = findMarker(L.Marker))
      Marker->eraseFromParent();
    // A device may round otherwise than the host, which sizes the memory.
    if (hasCall(L.OnHost))
      L.Resolved = Scratch.get(
          {.Kind = ArgumentKind::Computed, .Path = "size", .Size = L.OnHost});
  }
  uint64_t PrivateBytes = 0;
  for (const Reservation &R : Reservations) {
    Value *Count = Entry.getInt64(R.Factor);
    std::vector<LaunchExpr> Factors = {LaunchExpr::constant(R.Factor)};
    for (const Value *Dimension : R.Lengths) {
      const auto *Fixed = dyn_cast<ConstantInt>(Dimension);
      const Length &L =
          Fixed ? Length{nullptr, nullptr, Entry.getInt(Fixed->getValue()),
                         LaunchExpr::constant(Fixed->getSExtValue())}
                : Lengths[Dimension];
      Count = Entry.CreateMul(Count,
                              Entry.CreateZExt(L.Resolved, Entry.getInt64Ty()));
      Factors.push_back(L.OnHost);
    }

    Type *Element = getStorageType(Kernel.getContext(), R.Type);
    bool IsLocal = R.Space == AddressSpace::Local;
    auto *Fixed = dyn_cast<ConstantInt>(Count);
    uint64_t Elements = Fixed ? Fixed->getLimitedValue(MaxPrivateBytes + 1)
                              : MaxPrivateBytes + 1;
    if (uint64_t Bytes = PrivateBytes + Elements * sizeInBytes(R.Type);
        !IsLocal && Bytes <= MaxPrivateBytes) {
      PrivateBytes = Bytes;
      rebase(*R.Placeholder, Entry.CreateAlloca(ArrayType::get(
                                 Element, std::max<uint64_t>(Elements, 1))));
      continue;
    }
    Value *Base = Scratch.get(
        {.Kind = ArgumentKind::Scratch,
         .Type = R.Type,
         .Space = IsLocal ? AddressSpace::Local : AddressSpace::Global,
         .Path = IsLocal ? "shared" : "scratch",
         .Size = LaunchExpr::apply(LaunchExpr::Op::Mul, std::move(Factors))});
    if (!IsLocal)
      Base = Entry.CreateInBoundsGEP(
          Element, Base,
          Entry.CreateMul(createOperation(Entry, Operation::SliceItem, {}),
                          Count));
    rebase(*R.Placeholder, Base);
  }
  for (auto &[Placeholder, L] : Lengths) {
    L.Placeholder->replaceAllUsesWith(L.Resolved);
    L.Placeholder->eraseFromParent();
  }
  Anchor->eraseFromParent();
  return Scratch.attachTo(Kernel);
}
