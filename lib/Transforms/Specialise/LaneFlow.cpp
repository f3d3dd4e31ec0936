//===- LaneFlow.cpp - An item's control flow, for many lanes --------------===//
//
// Blocks are laid out one after another in topological order, each run if some
// lane reached it, and a loop goes round while some lane does. A block holds
// those that it dominates, so values dominate their uses as before. An edge
// only sets variables: whether its target is reached, by which lanes, and its
// phis. For a branch that all lanes take alike, SimplifyCFG folds that back.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "jvm2spirv/IR/Operations.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

class LaneFlow {
public:
  LaneFlow(const LaneShapes &, LaneValues &, IRBuilderBase &,
           BasicBlock *OneByOne);
  void emitBody(BasicBlock &, Value *Mask);

private:
  enum Role : uint8_t { Reached, Active, Scalar, Vector };

  /// \c Mask is null if the lanes that take the edge are all of them.
  struct Edge {
    BasicBlock *From, *To;
    Value *Taken, *Mask;
  };

  Value *load(Value *Key, Role);
  void store(Value *Key, Role, Value *);
  AllocaInst *getVariable(Value *Key, Role);
  BasicBlock *createBlock(const Twine &Name);
  void partUnless(Value *Condition);
  Value *holdsInAll(Value *Condition, Value *Mask);

  void clear(ArrayRef<BasicBlock *>);
  void emitAll(ArrayRef<BasicBlock *>, BasicBlock &Holder, Value *Mask);
  bool surelyFollows(BasicBlock &, BasicBlock &Holder) const;
  void emitLoop(BasicBlock &Header, Value *Mask);
  void emitBranch(BranchInst &, Value *Mask);
  void emitEdge(const Edge &);

  const LaneShapes &Shapes;
  LaneValues &Values;
  IRBuilderBase &Builder;
  BasicBlock *OneByOne;
  Type *MaskType;
  /// What a block holds, and what follows the loop that a block heads.
  DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>> Inside, AfterLoop;
  DenseMap<std::pair<Value *, unsigned>, AllocaInst *> Variables;
};

} // namespace

LaneFlow::LaneFlow(const LaneShapes &Shapes, LaneValues &Values,
                   IRBuilderBase &Builder, BasicBlock *OneByOne)
    : Shapes(Shapes), Values(Values), Builder(Builder), OneByOne(OneByOne),
      MaskType(Values.widen(Builder.getInt1Ty())) {
  for (BasicBlock *Block : drop_begin(Shapes.Order)) {
    BasicBlock *Holder = Shapes.Dominators[Block]->getIDom()->getBlock();
    const Loop *Left = nullptr;
    for (const Loop *L = Shapes.Loops.getLoopFor(Holder);
         L && !L->contains(Block); L = L->getParentLoop())
      Left = L;
    (Left ? AfterLoop[Left->getHeader()] : Inside[Holder]).push_back(Block);
  }
}

AllocaInst *LaneFlow::getVariable(Value *Key, Role Kind) {
  AllocaInst *&Variable = Variables[{Key, Kind}];
  if (Variable)
    return Variable;
  Type *T = isa<BasicBlock>(Key) ? Builder.getInt1Ty() : Key->getType();
  if (Kind == Active || Kind == Vector)
    T = Values.widen(T);
  BasicBlock &Start = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  Variable = new AllocaInst(T, 0, Key->getName(), Start.begin());
  return Variable;
}

Value *LaneFlow::load(Value *Key, Role Kind) {
  AllocaInst *Variable = getVariable(Key, Kind);
  return Builder.CreateLoad(Variable->getAllocatedType(), Variable);
}

void LaneFlow::store(Value *Key, Role Kind, Value *New) {
  Builder.CreateStore(New, getVariable(Key, Kind));
}

BasicBlock *LaneFlow::createBlock(const Twine &Name) {
  return BasicBlock::Create(Builder.getContext(), Name, OneByOne->getParent());
}

void LaneFlow::partUnless(Value *Condition) {
  BasicBlock *Together = createBlock("together");
  Builder.CreateCondBr(Condition, Together, OneByOne);
  Builder.SetInsertPoint(Together);
}

Value *LaneFlow::holdsInAll(Value *Condition, Value *Mask) {
  if (Shapes.isUniform(Condition))
    return Values.getScalar(Condition);
  Value *Each = Values.getVector(Condition);
  return Builder.CreateAndReduce(
      Mask ? Builder.CreateLogicalOr(Builder.CreateNot(Mask), Each) : Each);
}

void LaneFlow::clear(ArrayRef<BasicBlock *> Blocks) {
  for (BasicBlock *Block : Blocks) {
    store(Block, Reached, Builder.getFalse());
    store(Block, Active, Constant::getNullValue(MaskType));
    // Else they would seem to be carried round the loops that hold the block.
    for (PHINode &Phi : Block->phis())
      for (Role Kind : {Scalar, Vector})
        if (Kind == Scalar ? Shapes.getStride(&Phi).has_value()
                           : !Shapes.isUniform(&Phi))
          store(&Phi, Kind,
                PoisonValue::get(getVariable(&Phi, Kind)->getAllocatedType()));
  }
}

void LaneFlow::emitEdge(const Edge &E) {
  // Whether other lanes, or another edge, may have set the variables already.
  bool Merges = !Shapes.Loops.isLoopHeader(E.To) &&
                (!E.To->getSinglePredecessor() ||
                 Shapes.leavesDivergentLoop(E.From, E.To));
  store(E.To, Reached,
        Merges ? Builder.CreateOr(load(E.To, Reached), E.Taken) : E.Taken);
  Value *Lanes = E.Mask ? E.Mask : Constant::getAllOnesValue(MaskType);
  if (Merges)
    Lanes = Builder.CreateOr(
        load(E.To, Active),
        E.Mask ? E.Mask
               : Builder.CreateSelect(E.Taken, Lanes,
                                      Constant::getNullValue(MaskType)));
  store(E.To, Active, Lanes);

  for (PHINode &Phi : E.To->phis()) {
    Value *Incoming = Phi.getIncomingValueForBlock(E.From);
    auto Assign = [&](Role Kind, Value *New, Value *Where) {
      if (Merges)
        New = Builder.CreateSelect(Where, New, load(&Phi, Kind));
      store(&Phi, Kind, New);
    };
    if (Shapes.getStride(&Phi))
      Assign(Scalar, Values.getScalar(Incoming), E.Taken);
    if (!Shapes.isUniform(&Phi))
      Assign(Vector, Values.getVector(Incoming), E.Mask ? E.Mask : E.Taken);
  }
}

void LaneFlow::emitBranch(BranchInst &Branch, Value *Mask) {
  BasicBlock *From = Branch.getParent();
  if (BasicBlock *To = From->getUniqueSuccessor()) {
    emitEdge({From, To, Builder.getTrue(), Mask});
    return;
  }
  Value *Condition = nullptr;
  if (Shapes.isUniform(Branch.getCondition())) {
    Condition = Values.getScalar(Branch.getCondition());
  } else if (Value *Each = Values.getVector(Branch.getCondition());
             Shapes.needsAgreement(From)) {
    Condition = Builder.CreateAndReduce(Each);
    partUnless(Builder.CreateICmpEQ(Condition, Builder.CreateOrReduce(Each)));
  }
  for (auto [Number, To] : enumerate(successors(From))) {
    Value *Way =
        Condition ? Condition : Values.getVector(Branch.getCondition());
    if (Number == 1)
      Way = Builder.CreateNot(Way);
    if (!Condition) {
      Value *Lanes = Mask ? Builder.CreateLogicalAnd(Mask, Way) : Way;
      emitEdge({From, To, Builder.CreateOrReduce(Lanes), Lanes});
    } else if (!Mask || Shapes.Loops.isLoopHeader(To)) {
      emitEdge({From, To, Way, Mask});
    } else {
      emitEdge(
          {From, To, Way,
           Builder.CreateSelect(Way, Mask, Constant::getNullValue(MaskType))});
    }
  }
}

/// Whether each lane that runs \p Holder goes on to \p Block, and in the same
/// iteration.
bool LaneFlow::surelyFollows(BasicBlock &Block, BasicBlock &Holder) const {
  const Loop *L = Shapes.Loops.getLoopFor(&Block);
  if (Shapes.Loops.isLoopHeader(&Block))
    L = L->getParentLoop();
  return Shapes.PostDominators.dominates(&Block, &Holder) &&
         (!L || Shapes.Dominators.dominates(&Block, L->getLoopLatch()));
}

void LaneFlow::emitAll(ArrayRef<BasicBlock *> Blocks, BasicBlock &Holder,
                       Value *HolderMask) {
  for (BasicBlock *Block : Blocks) {
    BasicBlock *Skip = nullptr;
    Value *Mask = HolderMask;
    if (!surelyFollows(*Block, Holder)) {
      BasicBlock *Run = createBlock(Block->getName());
      Skip = createBlock(Block->getName() + ".done");
      Builder.CreateCondBr(load(Block, Reached), Run, Skip);
      Builder.SetInsertPoint(Run);
      Mask = Shapes.isMasked(Block) ? load(Block, Active) : nullptr;
    }
    if (Shapes.Loops.isLoopHeader(Block))
      emitLoop(*Block, Mask);
    else
      emitBody(*Block, Mask);
    if (Skip) {
      Builder.CreateBr(Skip);
      Builder.SetInsertPoint(Skip);
    }
  }
}

void LaneFlow::emitLoop(BasicBlock &Header, Value *Mask) {
  SmallVector<BasicBlock *, 2> Following = AfterLoop.lookup(&Header);
  clear(Following);
  BasicBlock *Top = createBlock(Header.getName());
  Builder.CreateBr(Top);
  Builder.SetInsertPoint(Top);
  store(&Header, Reached, Builder.getFalse());
  bool Thins = Shapes.isDivergent(Shapes.Loops.getLoopFor(&Header));
  emitBody(Header, Thins ? load(&Header, Active) : Mask);
  BasicBlock *After = createBlock(Header.getName() + ".left");
  Builder.CreateCondBr(load(&Header, Reached), Top, After);
  Builder.SetInsertPoint(After);
  emitAll(Following, Header, Mask);
}

void LaneFlow::emitBody(BasicBlock &Block, Value *Mask) {
  for (PHINode &Phi : Block.phis()) {
    if (Shapes.getStride(&Phi))
      Values.Scalars[&Phi] = load(&Phi, Scalar);
    if (!Shapes.isUniform(&Phi))
      Values.Vectors[&Phi] = load(&Phi, Vector);
  }
  SmallVector<BasicBlock *, 2> Held = Inside.lookup(&Block);
  clear(Held);
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    if (auto *Branch = dyn_cast<BranchInst>(&I))
      emitBranch(*Branch, Mask);
    else if (getOperation(&I) == Operation::Check)
      partUnless(holdsInAll(I.getOperand(0), Mask));
    else if (!isa<ReturnInst>(I))
      Values.emit(I, Mask);
  }
  emitAll(Held, Block, Mask);
}

void emitLanes(const LaneShapes &Shapes, LaneValues &Values,
               IRBuilderBase &Builder, BasicBlock *OneByOne) {
  LaneFlow(Shapes, Values, Builder, OneByOne)
      .emitBody(*Shapes.Order.front(), nullptr);
}

} // namespace jvm2spirv
