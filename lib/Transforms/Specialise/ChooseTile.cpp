//===- ChooseTile.cpp - How many work-items a thread should run -----------===//
//
// A CPU gains by filling its vector registers. A GPU's threads are lanes
// already: it gains only by wider loads, and by loads that work-items share,
// and only while enough threads are left to fill it.
//
//===----------------------------------------------------------------------===//

#include "Item.h"
#include "Lanes.h"
#include "jvm2spirv/Analysis/IndexRanges.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <cmath>

using namespace llvm;

namespace jvm2spirv {

using Op = LaunchExpr::Op;

/// The least number of threads for which a GPU takes a tile: one that streams,
/// and one that reuses its loads across both rows and columns.
static constexpr int64_t StreamingThreads = 1 << 16, TiledThreads = 1 << 13;
static constexpr int64_t LeastGroupThreads = 64;
static constexpr int64_t LeastCPUItems = 256;
static constexpr double LeastCPUGain = 1.5;

static bool isAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I);
}

static double getScalarCost(const Instruction &I) {
  if (isa<PHINode, GetElementPtrInst, SExtInst, ZExtInst, TruncInst>(I))
    return 0;
  if (!getMathName(&I).empty() || I.getOpcode() == Instruction::FRem)
    return 30;
  // A CPU's driver saves each work-item's values there, and loads them again.
  if (getOperation(&I) == Operation::Barrier)
    return 20;
  return I.isIntDivRem() || I.getOpcode() == Instruction::FDiv ? 5 : 1;
}

static double getVectorCost(const Instruction &I, const LaneShapes &Shapes,
                            unsigned Width, const DeviceTraits &Device) {
  double Scalar = getScalarCost(I);
  bool Masked = Shapes.isMasked(I.getParent());
  if (Shapes.getStride(&I))
    return Scalar;
  Type *T =
      isa<StoreInst, CmpInst>(I) ? I.getOperand(0)->getType() : I.getType();
  double Registers = std::max(1.0, (T->getScalarSizeInBits() > 32 ? 2.0 : 1.0) *
                                       Width / Device.FloatLanes);
  if (isAccess(I)) {
    if (Shapes.getShape(I) == AccessShape::Consecutive ||
        Shapes.getShape(I) == AccessShape::MostlyConsecutive)
      return Registers + (Masked ? Width : 0);
    if (Shapes.getShape(I) == AccessShape::Spaced && !Masked)
      return isa<LoadInst>(I) ? 4 * Registers : 2 * Width;
    return Width * (Masked ? 5 : 3);
  }
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    return Width * (Scalar + 2);
  return Registers * (I.isTerminator() ? 3 : Scalar);
}

static double estimateGain(const LaneShapes &Shapes, unsigned Width,
                           const DeviceTraits &Device) {
  static constexpr double Iterations = 16, IdleFactor = 1.5;
  double Scalar = 0, Vector = 0;
  for (BasicBlock *Block : Shapes.Order) {
    double Weight = std::pow(Iterations, Shapes.Loops.getLoopDepth(Block));
    for (const Instruction &I : *Block) {
      Scalar += Weight * Width * getScalarCost(I);
      Vector += Weight * getVectorCost(I, Shapes, Width, Device) *
                (Shapes.isMasked(Block) ? IdleFactor : 1);
    }
  }
  return Scalar / Vector;
}

/// Whether a loop loads what \p Sharing lanes have in common, and \p Others
/// not.
static bool sharesLoads(const LaneShapes &Sharing, const LaneShapes *Others) {
  return any_of(Sharing.Order, [&](BasicBlock *Block) {
    return Sharing.Loops.getLoopFor(Block) &&
           any_of(*Block, [&](Instruction &I) {
             return isa<LoadInst>(I) && Sharing.isUniform(&I) &&
                    (!Others || !Others->isUniform(&I));
           });
  });
}

/// As many rows as share loads without running out of registers.
static unsigned chooseRows(Item &Work, const LaneShapes &Columns,
                           unsigned Registers) {
  static constexpr unsigned MaxCopies = 1200;
  if (Work.Row->use_empty() || Work.GroupWidth || Columns.hasMasks())
    return 1;
  LaneShapes Rows(Work.Body, Work.Row);
  if (Rows.hasMasks() || !sharesLoads(Rows, &Columns))
    return 1;
  unsigned Carried = 1, Count = 8;
  for (const Loop *L : Rows.Loops.getLoopsInPreorder()) {
    unsigned Words = 0;
    for (const PHINode &Phi : L->getHeader()->phis())
      if (!Rows.isUniform(&Phi) && !Columns.getStride(&Phi))
        Words += divideCeil(Phi.getType()->getScalarSizeInBits(), 32);
    Carried = std::max(Carried, Words);
  }
  while (Count > 1 && (Count * Carried > Registers ||
                       Count * Work.Body.getInstructionCount() > MaxCopies))
    Count /= 2;
  return Count;
}

static LaunchExpr apply(Op Kind, LaunchExpr A, LaunchExpr B) {
  return LaunchExpr::apply(Kind, {std::move(A), std::move(B)});
}

static LaunchExpr isAtLeast(LaunchExpr E, int64_t Least) {
  return apply(Op::LessEqual, LaunchExpr::constant(Least), std::move(E));
}

static LaunchExpr isMultiple(LaunchExpr E, LaunchExpr Of) {
  return apply(Op::Equal, apply(Op::Rem, std::move(E), std::move(Of)),
               LaunchExpr::constant(0));
}

static LaunchExpr describe(const Value &V) {
  if (const auto *Parameter = dyn_cast<llvm::Argument>(&V))
    if (std::optional<Argument> Described = getDescription(*Parameter))
      return LaunchExpr::argument(Described->Name);
  return LaunchExpr::constant(cast<ConstantInt>(V).getSExtValue());
}

static void require(Tile &T, LaunchExpr Condition) {
  T.When = both(std::move(T.When), std::move(Condition));
}

/// The int parameter that a symbol stands for, or null.
static llvm::Argument *findParameter(Function &F, const Symbol &S) {
  for (llvm::Argument &Parameter : F.args())
    if (std::optional<Argument> Described = getDescription(Parameter);
        Described && S.Kind == Op::Argument && Described->Name == S.Name &&
        Parameter.getType()->getScalarSizeInBits() >= 32)
      return &Parameter;
  return nullptr;
}

/// The parameters that must be multiples of the tile's width for its first
/// lane's access to be aligned, unless that is not enough.
static std::optional<SmallVector<unsigned>>
findMultiples(Instruction &Access, int64_t Bytes, unsigned Columns,
              SymbolId Column, IndexRanges &Ranges) {
  auto Offset = Ranges.getByteOffset(getLoadStorePointerOperand(&Access));
  if (!Offset)
    return std::nullopt;
  auto IsWholeTiles = [&](SymbolId S) {
    const Symbol &Factor = Ranges.symbols()[S];
    return S == Column ||
           (Factor.Kind == Op::LocalSize && Factor.Dimension == 0);
  };
  SmallVector<unsigned> Multiples;
  for (const Polynomial::Term &T : Offset->Value.terms()) {
    if (T.Coefficient % Bytes == 0)
      continue;
    if (T.Coefficient % (Bytes / Columns))
      return std::nullopt;
    if (any_of(T.Factors, IsWholeTiles))
      continue;
    llvm::Argument *Parameter = nullptr;
    for (SymbolId S : T.Factors)
      if (!Parameter)
        Parameter = findParameter(*Access.getFunction(), Ranges.symbols()[S]);
    if (!Parameter)
      return std::nullopt;
    Multiples.push_back(Parameter->getArgNo());
  }
  return Multiples;
}

/// Returns whether all the accesses that move with the lanes are aligned.
static bool alignAccesses(Item &Work, LaneShapes &Shapes, Tile &T) {
  if (auto *Parameter = dyn_cast_if_present<llvm::Argument>(Work.Width))
    T.Multiples.push_back(Parameter->getArgNo());
  IndexRanges Ranges(Work.Body, Shapes.Dominators, Shapes.Loops);
  std::optional<SymbolId> Column = Ranges.getExact(Work.Column).asSymbol();
  if (!Column)
    return false;
  bool AllAligned = true;
  for (Instruction &I : make_filter_range(instructions(Work.Body), isAccess)) {
    if (Shapes.getShape(I) != AccessShape::Consecutive)
      continue;
    int64_t Bytes = getLoadStoreType(&I)->getScalarSizeInBits() / 8 * T.Columns;
    auto Multiples = findMultiples(I, Bytes, T.Columns, *Column, Ranges);
    AllAligned &= Multiples.has_value();
    if (!Multiples)
      continue;
    append_range(T.Multiples, *Multiples);
    Align Wide(std::min<int64_t>(Bytes, GPUBufferAlignment));
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAlignment(Wide);
    else
      cast<StoreInst>(I).setAlignment(Wide);
  }
  llvm::sort(T.Multiples);
  T.Multiples.erase(unique(T.Multiples), T.Multiples.end());
  for (unsigned Number : T.Multiples)
    require(T, isMultiple(describe(*Work.Body.getArg(Number)),
                          LaunchExpr::constant(T.Columns)));
  return AllAligned;
}

static LaunchExpr getSize(int64_t Dimension) {
  return {Op::GlobalSize, Dimension};
}

static void requireItems(Tile &T, const Item &Work, int64_t Count) {
  require(T, isAtLeast(LaunchExpr::apply(Op::Mul,
                                         {getSize(0), getSize(1), getSize(2)}),
                       Count));
  require(T, isAtLeast(getSize(0), int64_t(2) * T.Columns));
  if (Work.GroupWidth)
    require(T, isMultiple({Op::LocalSize, 0}, LaunchExpr::constant(T.Columns)));
  if (Work.Width && !isa<Constant>(Work.Width))
    require(T, isAtLeast(describe(*Work.Width), int64_t(2) * T.Columns));
  if (Work.Width && T.Rows > 1)
    require(T, isMultiple(getSize(0), apply(Op::Mul, describe(*Work.Width),
                                            LaunchExpr::constant(T.Rows))));
}

static std::optional<Tile> chooseForCPU(Item &Work, const LaneShapes &Shapes,
                                        const DeviceTraits &Device) {
  // Two registers' worth of lanes hide the latency of a running sum.
  Tile T{.Columns = std::min(16U, 2 * bit_floor(Device.FloatLanes))};
  if (T.Columns < 8 || estimateGain(Shapes, T.Columns, Device) < LeastCPUGain)
    return std::nullopt;
  // Rows of a flat range need the range to be whole tiles.
  if (!Work.Width)
    T.Rows = chooseRows(Work, Shapes, 4);
  requireItems(T, Work, LeastCPUItems * T.Rows);
  return T;
}

static std::optional<Tile> chooseForGPU(Item &Work, LaneShapes &Shapes) {
  static constexpr unsigned MaxStreamingInstructions = 150;
  Tile T{.Columns = 4};
  auto IsRegular = [&](const Instruction &I) {
    return !isAccess(I) || Shapes.isUniform(&I) ||
           Shapes.getShape(I) == AccessShape::Consecutive;
  };
  auto *FixedWidth = dyn_cast_if_present<ConstantInt>(Work.Width);
  if (Shapes.hasMasks() || !all_of(instructions(Work.Body), IsRegular) ||
      (FixedWidth && FixedWidth->getZExtValue() % T.Columns))
    return std::nullopt;
  if (Shapes.Loops.empty()
          ? Work.Body.getInstructionCount() > MaxStreamingInstructions
          : !sharesLoads(Shapes, nullptr))
    return std::nullopt;
  T.Rows = chooseRows(Work, Shapes, 8);
  if (T.Rows > 1)
    T.PreferredGroup = {Work.Width ? 8 * StripColumns : StripColumns,
                        Work.Width ? 1U : 8U, 1};
  requireItems(T, Work,
               (T.Rows > 1 ? TiledThreads : StreamingThreads) * T.Columns *
                   T.Rows);
  bool Aligned = alignAccesses(Work, Shapes, T);
  if (!Work.GroupWidth)
    return T;
  // Lanes that load one by one from local memory would meet in its banks.
  if (!Aligned)
    return std::nullopt;
  require(T, isAtLeast(LaunchExpr::apply(Op::Mul, {{Op::LocalSize, 0},
                                                   {Op::LocalSize, 1},
                                                   {Op::LocalSize, 2}}),
                       LeastGroupThreads * T.Columns));
  return T;
}

std::optional<Tile> chooseTile(Item &Work, const DeviceTraits &Device) {
  LaneShapes Shapes(Work.Body, Work.Column);
  if (Work.Column->use_empty() ||
      !all_of(instructions(Work.Body),
              [&](const Instruction &I) { return canWiden(I, Shapes); }))
    return std::nullopt;
  if (Device.IsCPU)
    return chooseForCPU(Work, Shapes, Device);
  // A GPU that takes SPIR-V is one that nobody has measured.
  if (Device.Format == BinaryFormat::PTX)
    return chooseForGPU(Work, Shapes);
  return std::nullopt;
}

} // namespace jvm2spirv
