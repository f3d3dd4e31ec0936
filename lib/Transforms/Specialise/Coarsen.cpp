//===- Coarsen.cpp - A thread runs a tile of work-items -------------------===//
//
// Adds an entry in which a tile's columns are vector lanes and its rows share
// their control flow. Each work-item still does its own operations in its own
// order, so results do not change. A tile that is cut by the end of the range,
// or whose work-items disagree about a border or fail a check, runs them one by
// one instead.
//
// A kernel that observes its group has groups of whole tiles, and a barrier
// among threads is then one among their lanes too.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "Item.h"
#include "Lanes.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

class Coarsener {
public:
  Coarsener(Function &Kernel, Item &Work, const Tile &Shape)
      : Kernel(Kernel), Work(Work), Shape(Shape), Builder(Kernel.getContext()) {
  }

  void run();

private:
  /// Rows of a flat range: the tile's ids are not contiguous.
  bool isReordered() const { return Work.Width && Shape.Rows > 1; }
  Value *get(Operation Op, unsigned Dimension) {
    return createOperation(Builder, Op, Builder.getInt32(Dimension));
  }
  Value *times(Value *V, unsigned Factor) {
    return Builder.CreateMul(V, Builder.getInt32(Factor), "", true, true);
  }
  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }

  void describe();
  void readParameters();
  void placeInStrip();
  Value *placeTile();
  void runOneByOne(BasicBlock *Body, ArrayRef<CallInst *> Ids);
  void runTogether(BasicBlock *OneByOne);

  Function &Kernel;
  Item &Work;
  const Tile &Shape;
  IRBuilder<> Builder;
  SmallVector<Value *> Parameters;
  Value *Width = nullptr, *Column = nullptr, *Row = nullptr;
  std::array<Value *, 2> FirstId{};
};

} // namespace

static void coverWholeRange(LaunchExpr &E) {
  using Op = LaunchExpr::Op;
  if (E.Kind == Op::First)
    E = LaunchExpr::constant(0);
  else if (E.Kind == Op::Last)
    E = LaunchExpr::apply(Op::Sub,
                          {{Op::GlobalSize, E.Value}, LaunchExpr::constant(1)});
  else
    for_each(E.Operands, coverWholeRange);
}

void Coarsener::describe() {
  Entry Described = getEntry(Kernel);
  Described.PreferredGroup = Shape.PreferredGroup;
  Described.Coarsening = {Shape.Columns, Shape.Rows, 1};
  if (isReordered()) {
    Described.Coarsening = {Shape.Columns * Shape.Rows, 1, 1};
    for (Footprint &Touched : Described.Footprints) {
      coverWholeRange(Touched.Begin);
      coverWholeRange(Touched.End);
      if (Touched.Provided)
        coverWholeRange(*Touched.Provided);
    }
  }
  setEntry(Kernel, Described);
}

void Coarsener::readParameters() {
  for (llvm::Argument &Parameter : Kernel.args()) {
    Parameters.push_back(&Parameter);
    if (is_contained(Shape.Multiples, Parameter.getArgNo()))
      Parameters.back() = Builder.CreateAnd(
          &Parameter,
          ConstantInt::getSigned(Parameter.getType(), -int64_t(Shape.Columns)));
  }
  Width = Work.Width;
  if (auto *Parameter = dyn_cast_if_present<llvm::Argument>(Width))
    Width = Parameters[Parameter->getArgNo()];
}

/// Numbers the tiles down one narrow strip after another, so that a group of
/// threads has a patch of the matrix and shares its loads through the cache.
void Coarsener::placeInStrip() {
  Value *Thread = get(Operation::GlobalId, 0);
  Value *Across = Builder.CreateUDiv(Width, Builder.getInt32(Shape.Columns));
  Value *Down = Builder.CreateUDiv(get(Operation::GlobalSize, 0),
                                   times(Width, Shape.Rows));
  Value *PerStrip = times(Down, StripColumns);
  Value *Left = times(Builder.CreateUDiv(Thread, PerStrip), StripColumns);
  Value *InStrip = Builder.CreateURem(Thread, PerStrip);
  Value *Breadth = Builder.CreateBinaryIntrinsic(
      Intrinsic::umin, Builder.CreateSub(Across, Left),
      Builder.getInt32(StripColumns));
  Column = times(Builder.CreateAdd(Left, Builder.CreateURem(InStrip, Breadth)),
                 Shape.Columns);
  Row = times(Builder.CreateUDiv(InStrip, Breadth), Shape.Rows);
  FirstId = {Builder.CreateAdd(Builder.CreateMul(Row, Width), Column),
             get(Operation::GlobalId, 1)};
}

/// Finds the tile's first column and row, and returns whether it is whole.
Value *Coarsener::placeTile() {
  if (Work.GroupWidth) {
    FirstId = {Column = times(get(Operation::LocalId, 0), Shape.Columns),
               Row = get(Operation::GlobalId, 1)};
    return Builder.getTrue();
  }
  if (isReordered()) {
    placeInStrip();
    return Builder.getTrue();
  }
  auto HasRoom = [&](Value *First, unsigned Count, Value *End) {
    return Builder.CreateICmpULE(
        Builder.CreateNUWAdd(First, Builder.getInt32(Count)), End);
  };
  FirstId = {Column = times(get(Operation::GlobalId, 0), Shape.Columns),
             Row = times(get(Operation::GlobalId, 1), Shape.Rows)};
  Value *Whole = HasRoom(Column, Shape.Columns, get(Operation::GlobalSize, 0));
  if (Shape.Rows > 1)
    return Builder.CreateAnd(
        Whole, HasRoom(Row, Shape.Rows, get(Operation::GlobalSize, 1)));
  if (!Width)
    return Whole;
  Row = Builder.CreateUDiv(Column, Width, "row");
  Column =
      Builder.CreateNUWSub(Column, Builder.CreateNUWMul(Row, Width), "column");
  return Builder.CreateAnd(Whole, HasRoom(Column, Shape.Columns, Width));
}

/// Makes the kernel's own code the body of a loop over the tile.
void Coarsener::runOneByOne(BasicBlock *Body, ArrayRef<CallInst *> Ids) {
  BasicBlock *Before = Builder.GetInsertBlock(), *Top = createBlock("item"),
             *Next = createBlock("item.next"), *End = createBlock("items.done");
  for (BasicBlock &Block : Kernel)
    if (isa_and_present<ReturnInst>(Block.getTerminator()))
      ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(Next));
  Builder.CreateBr(Top);

  Builder.SetInsertPoint(Top);
  PHINode *Number = Builder.CreatePHI(Builder.getInt32Ty(), 2, "number");
  Value *Columns = Builder.getInt32(Shape.Columns);
  std::array<Value *, 2> Id = {
      Builder.CreateNUWAdd(FirstId[0], Builder.CreateURem(Number, Columns)),
      FirstId[1]};
  Value *Down = Builder.CreateUDiv(Number, Columns);
  if (isReordered())
    Id[0] = Builder.CreateNUWAdd(Id[0], Builder.CreateNUWMul(Down, Width));
  else if (Shape.Rows > 1)
    Id[1] = Builder.CreateNUWAdd(Id[1], Down);
  Builder.CreateCondBr(
      Builder.CreateAnd(
          Builder.CreateICmpULT(Id[0], get(Operation::GlobalSize, 0)),
          Builder.CreateICmpULT(Id[1], get(Operation::GlobalSize, 1))),
      Body, Next);
  for (CallInst *Check : findOperations(Kernel, Operation::Check))
    ReplaceInstWithInst(
        Check, CallInst::Create(
                   Check, OperandBundleDef(ItemBundle.str(), ArrayRef(Id))));
  for (CallInst *Call : Ids) {
    if (unsigned Dimension = getDimension(*Call); Dimension < 2) {
      Call->replaceAllUsesWith(Id[Dimension]);
      Call->eraseFromParent();
    }
  }

  Builder.SetInsertPoint(Next);
  Value *Following = Builder.CreateNUWAdd(Number, Builder.getInt32(1));
  Builder.CreateCondBr(
      Builder.CreateICmpULT(Following,
                            Builder.getInt32(Shape.Columns * Shape.Rows)),
      Top, End);
  Number->addIncoming(Builder.getInt32(0), Before);
  Number->addIncoming(Following, Next);
  Builder.SetInsertPoint(End);
  Builder.CreateRetVoid();
}

void Coarsener::runTogether(BasicBlock *OneByOne) {
  if (Shape.Rows > 1)
    jamRows(LaneShapes(Work.Body, Work.Row), *Work.Row, Shape.Rows);
  LaneShapes Shapes(Work.Body, Work.Column);
  LaneValues Values(Shapes, Shape.Columns, Builder);
  for (auto [Parameter, Given] : zip(Work.Body.args(), Parameters))
    Values.bind(&Parameter, Given);
  Values.bind(Work.Column, Column);
  Values.bind(Work.Row, Row);
  if (Work.GroupWidth)
    Values.bind(Work.GroupWidth,
                times(get(Operation::LocalSize, 0), Shape.Columns));
  emitLanes(Shapes, Values, Builder, OneByOne);
  Builder.CreateRetVoid();
}

void Coarsener::run() {
  describe();
  SmallVector<CallInst *> Ids = findOperations(Kernel, Operation::GlobalId);
  BasicBlock *Body = &Kernel.getEntryBlock();
  BasicBlock *OneByOne = createBlock("one.by.one"),
             *Lanes = createBlock("lanes");
  Builder.SetInsertPoint(
      BasicBlock::Create(Kernel.getContext(), "tile", &Kernel, Body));
  readParameters();
  Builder.CreateCondBr(placeTile(), Lanes, OneByOne);
  Builder.SetInsertPoint(OneByOne);
  runOneByOne(Body, Ids);
  Builder.SetInsertPoint(Lanes);
  runTogether(OneByOne);
  removeUnreachableBlocks(Kernel);
}

PreservedAnalyses coarsen(Module &M, ModuleAnalysisManager &,
                          PassContext &Context) {
  Function &Kernel = *getKernels(M).front();
  std::unique_ptr<Item> Work = Item::create(Kernel);
  std::optional<Tile> Shape;
  if (Work)
    Shape = chooseTile(*Work, Context.Options.Device);
  if (!Shape || !Shape->When)
    return PreservedAnalyses::all();
  splitEntry(Kernel, *Shape->When, "coarse");
  Coarsener(Kernel, *Work, *Shape).run();
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
