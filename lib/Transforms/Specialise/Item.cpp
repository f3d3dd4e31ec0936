//===- Item.cpp - A scratch copy of a kernel ------------------------------===//

#include "Item.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

/// A coarse entry holds the kernel twice, and drivers build slowly.
static constexpr unsigned MaxInstructions = 800, MaxCases = 8;
/// Shorter rows would cut most tiles in two.
static constexpr int64_t LeastWidth = 32;

Item::~Item() { Body.eraseFromParent(); }

static void joinReturns(Function &F) {
  auto *End = BasicBlock::Create(F.getContext(), "end", &F);
  for (BasicBlock &Block : F)
    if (isa_and_present<ReturnInst>(Block.getTerminator()))
      ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(End));
  ReturnInst::Create(F.getContext(), End);
}

static void testCasesInTurn(SwitchInst &Switch) {
  BasicBlock *From = Switch.getParent();
  auto Create = [&] {
    return BasicBlock::Create(From->getContext(), "case", From->getParent());
  };
  BasicBlock *First = Create();
  IRBuilder<> Builder(First);
  auto Enter = [&](BasicBlock *To) {
    for (PHINode &Phi : To->phis())
      Phi.setIncomingBlock(Phi.getBasicBlockIndex(From),
                           Builder.GetInsertBlock());
    return To;
  };
  for (auto &Case : Switch.cases()) {
    BasicBlock *Next = Create();
    Builder.CreateCondBr(
        Builder.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()),
        Enter(Case.getCaseSuccessor()), Next);
    Builder.SetInsertPoint(Next);
  }
  Builder.CreateBr(Enter(Switch.getDefaultDest()));
  ReplaceInstWithInst(&Switch, BranchInst::Create(First));
}

bool Item::prepareFlow() {
  removeUnreachableBlocks(Body);
  for (BasicBlock &Block : Body)
    if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
        Switch && Switch->getNumCases() <= MaxCases)
      testCasesInTurn(*Switch);
  joinReturns(Body);
  if (range_size(inverse_depth_first(&Body.back())) != Body.size() ||
      any_of(Body, [](BasicBlock &B) { return isa<SwitchInst>(B.back()); }))
    return false;
  DominatorTree Dominators(Body);
  LoopInfo Loops(Dominators);
  ReversePostOrderTraversal<Function *> Order(&Body);
  if (containsIrreducibleCFG<BasicBlock *>(Order, Loops))
    return false;
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, nullptr, nullptr, nullptr, false);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);
  return all_of(Loops.getLoopsInPreorder(),
                [](const Loop *L) { return L->isLoopSimplifyForm(); });
}

void Item::findIds() {
  SmallVector<CallInst *> Calls = findOperations(Body, Operation::GlobalId);
  IRBuilder<> Builder(&Body.front().front());
  Column = createOperation(Builder, Operation::GlobalId, Builder.getInt32(0));
  Row = createOperation(Builder, Operation::GlobalId, Builder.getInt32(1));
  for (CallInst *Call : Calls) {
    if (unsigned Dimension = getDimension(*Call); Dimension < 2) {
      Call->replaceAllUsesWith(Dimension ? Row : Column);
      Call->eraseFromParent();
    }
  }
}

/// The divisor, if \p U takes a quotient or a remainder of \p Id.
static Value *getDivisor(User *U, Value *Id, bool Quotient) {
  Value *Divisor = nullptr;
  const APInt *Number = nullptr;
  if (Quotient ? match(U, m_IDiv(m_Specific(Id), m_Value(Divisor)))
               : match(U, m_IRem(m_Specific(Id), m_Value(Divisor))))
    return Divisor;
  if (Quotient && match(U, m_Shr(m_Specific(Id), m_APInt(Number))) &&
      Number->ult(31))
    return ConstantInt::get(Id->getType(), 1 << Number->getZExtValue());
  if (!Quotient && match(U, m_And(m_Specific(Id), m_LowBitMask(Number))))
    return ConstantInt::get(Id->getType(), *Number + 1);
  return nullptr;
}

/// The width of which \p U rounds \p Id down to a multiple with a mask.
static Value *getRounding(User *U, Value *Id) {
  const APInt *Mask = nullptr;
  if (match(U, m_And(m_Specific(Id), m_APInt(Mask))) && Mask->isShiftedMask() &&
      Mask->getActiveBits() >= 31)
    return ConstantInt::get(Id->getType(), uint64_t(1) << Mask->countr_zero());
  return nullptr;
}

static Value *findWidth(Value *Id) {
  for (User *U : Id->users()) {
    for (Value *Width : {getDivisor(U, Id, true), getDivisor(U, Id, false),
                         getRounding(U, Id)}) {
      auto *Parameter = dyn_cast_if_present<llvm::Argument>(Width);
      auto *Number = dyn_cast_if_present<ConstantInt>(Width);
      if ((Parameter && getDescription(*Parameter)) ||
          (Number && Number->getSExtValue() >= LeastWidth))
        return Width;
    }
  }
  return nullptr;
}

/// Writes the first id as `Row * Width + Column`.
void Item::splitId() {
  Instruction *Flat = Column;
  IRBuilder<> Builder(Row->getNextNode());
  Column = createOperation(Builder, Operation::GlobalId, Builder.getInt32(0));
  Value *Start = Builder.CreateMul(Row, Width, "row.start", true, true);
  Value *Id = Builder.CreateAdd(Start, Column, "id", true, true);
  for (User *U : Flat->users()) {
    if (getDivisor(U, Flat, true) == Width)
      U->replaceAllUsesWith(Row);
    else if (getDivisor(U, Flat, false) == Width)
      U->replaceAllUsesWith(Column);
    else if (getRounding(U, Flat) == Width)
      U->replaceAllUsesWith(Start);
  }
  auto IsStart = m_CombineOr(m_Specific(Start),
                             m_c_Mul(m_Specific(Row), m_Specific(Width)));
  for (User *U : Flat->users()) {
    if (match(U, m_Sub(m_Specific(Flat), IsStart)))
      U->replaceAllUsesWith(Column);
    else if (match(U, m_Sub(m_Specific(Flat), m_Specific(Column))))
      U->replaceAllUsesWith(Start);
  }
  Flat->replaceAllUsesWith(Id);
  Flat->eraseFromParent();
  // What is dead would count in the choice of a tile.
  for (BasicBlock &Block : Body)
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (I.use_empty() && isa<BinaryOperator>(I))
        I.eraseFromParent();
}

/// Writes the first id as `Group * GroupWidth + Column`.
void Item::splitAtGroups() {
  auto Replace = [&](Operation Op, Value *New) {
    for (CallInst *Call : findOperations(Body, Op)) {
      if (Call != New && getDimension(*Call) == 0) {
        Call->replaceAllUsesWith(New);
        Call->eraseFromParent();
      }
    }
  };
  IRBuilder<> Builder(Row->getNextNode());
  auto Get = [&](Operation Op) {
    return createOperation(Builder, Op, Builder.getInt32(0));
  };
  Column = Get(Operation::LocalId);
  GroupWidth = Get(Operation::LocalSize);
  Value *Start = Builder.CreateMul(Get(Operation::GroupId), GroupWidth,
                                   "group.start", true, true);
  Value *Id = Builder.CreateAdd(Start, Column, "id", true, true);
  Value *Groups = Builder.CreateUDiv(Get(Operation::GlobalSize), GroupWidth);
  Replace(Operation::GlobalId, Id);
  Replace(Operation::LocalId, Column);
  Replace(Operation::LocalSize, GroupWidth);
  Replace(Operation::GroupCount, Groups);
}

std::unique_ptr<Item> Item::create(Function &Kernel) {
  if (Kernel.getInstructionCount() > MaxInstructions)
    return nullptr;
  // Without a subprogram of its own, the copy keeps the kernel's locations.
  DISubprogram *Source = Kernel.getSubprogram();
  Kernel.setSubprogram(nullptr);
  ValueToValueMapTy Map;
  std::unique_ptr<Item> Result(new Item(*CloneFunction(&Kernel, Map)));
  Kernel.setSubprogram(Source);
  if (!Result->prepareFlow())
    return nullptr;
  Result->findIds();
  if (Kernel.hasFnAttribute(ObservesGroupAttribute))
    Result->splitAtGroups();
  else if (Result->Row->use_empty() &&
           (Result->Width = findWidth(Result->Column)))
    Result->splitId();
  return Result;
}

} // namespace jvm2spirv
