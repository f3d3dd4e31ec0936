//===- LaneValues.cpp - An item's instructions, as vectors ----------------===//
//
// SPIR-V has no masked access, no gather and no vector of pointers. So an
// access is a plain vector access where all lanes are active and consecutive,
// and otherwise goes lane by lane.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace jvm2spirv {

static bool isLaneType(const Type *T) {
  return T->isFloatTy() || T->isDoubleTy() ||
         (T->isIntegerTy() &&
          is_contained({1U, 8U, 16U, 32U, 64U}, T->getIntegerBitWidth()));
}

static bool canWidenCall(const CallInst &Call, const LaneShapes &Shapes) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (!isTriviallyVectorizable(Id))
    return !getMathName(&Call).empty();
  return all_of(Call.args(), [&](const Use &Operand) {
    return !isVectorIntrinsicWithScalarOpAtArg(Id, Operand.getOperandNo()) ||
           Shapes.isUniform(Operand);
  });
}

bool canWiden(const Instruction &I, const LaneShapes &Shapes) {
  if (I.isAtomic() || I.isVolatile() || isa<AllocaInst>(I))
    return false;
  if (getOperation(&I) == Operation::Check)
    return Shapes.canPartAt(I);
  if (std::optional<Operation> Op = getOperation(&I))
    return Op == Operation::Barrier ? !Shapes.isMasked(I.getParent())
                                    : *Op <= Operation::GroupCount;
  if (isa<BranchInst, ReturnInst, AssumeInst>(I))
    return true;
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return isLaneType(getLoadStoreType(const_cast<Instruction *>(&I))) &&
           (Shapes.isUniform(Pointer) ||
            isa<llvm::Argument>(getUnderlyingObject(Pointer)));
  if (I.isTerminator() || I.mayHaveSideEffects() || I.mayReadFromMemory())
    return false;
  if (Shapes.isUniform(&I) || isa<GetElementPtrInst>(I))
    return true;
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return isLaneType(I.getType()) && canWidenCall(*Call, Shapes);
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst,
             FreezeInst, PHINode>(I) &&
         isLaneType(I.getType()) && isLaneType(I.getOperand(0)->getType());
}

Type *LaneValues::widen(Type *T) const {
  return FixedVectorType::get(T, Width);
}

BasicBlock *LaneValues::createBlock(const Twine &Name) {
  return BasicBlock::Create(Builder.getContext(), Name,
                            Builder.GetInsertBlock()->getParent());
}

void LaneValues::bind(const Value *V, Value *First) {
  Scalars[V] = First;
  if (!Shapes.isUniform(V))
    Vectors[V] = Builder.CreateAdd(
        Builder.CreateVectorSplat(Width, First),
        Builder.CreateStepVector(widen(V->getType())), "ids", true, true);
}

Value *LaneValues::getScalar(Value *V) {
  return isa<Constant>(V) ? V : Scalars.lookup(V);
}

Value *LaneValues::getVector(Value *V) {
  return Shapes.isUniform(V) ? Builder.CreateVectorSplat(Width, getScalar(V))
                             : Vectors.lookup(V);
}

/// Address arithmetic is repeated on scalars, so that its vectors may die. A
/// null \p Lane is the first, and promises that it is active.
Value *LaneValues::getLane(Value *V, Value *Lane) {
  if (Shapes.isUniform(V) || (!Lane && Shapes.getStride(V)))
    return getScalar(V);
  auto *I = cast<Instruction>(V);
  bool IsOffset = I->getType()->isIntegerTy(64) && isa<BinaryOperator>(I) &&
                  !I->isIntDivRem() && any_of(I->operands(), [&](Value *Part) {
                    return Shapes.isUniform(Part);
                  });
  if (!isa<GetElementPtrInst, SExtInst, ZExtInst>(I) && !IsOffset)
    return Builder.CreateExtractElement(getVector(V),
                                        Lane ? Lane : Builder.getInt32(0));
  Instruction *Copy = I->clone();
  for (Use &Operand : Copy->operands())
    Operand = getLane(Operand, Lane);
  return Builder.Insert(Copy);
}

Value *LaneValues::emitScalar(Instruction &I, bool KeepFlags) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand = getScalar(Operand);
  if (!KeepFlags)
    Copy->dropPoisonGeneratingFlags();
  return Builder.Insert(Copy, I.getName());
}

Value *LaneValues::emitCall(CallInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  SmallVector<Value *> Operands;
  for (Use &Operand : Call.args())
    Operands.push_back(
        isVectorIntrinsicWithScalarOpAtArg(Id, Operand.getOperandNo())
            ? getScalar(Operand)
            : getVector(Operand));
  CallInst *Wide =
      Id ? Builder.CreateIntrinsic(widen(Call.getType()), Id, Operands)
         : createMathCall(Builder, getMathName(&Call), Operands);
  Wide->copyIRFlags(&Call);
  return Wide;
}

Value *LaneValues::emitVector(Instruction &I, Value *Mask) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    return emitCall(*Call);
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata(LLVMContext::MD_fpmath);
  Copy->mutateType(widen(I.getType()));
  for (Use &Operand : Copy->operands())
    Operand = getVector(Operand);
  // An idle lane may hold anything, and a CPU traps on a bad division.
  if (Mask && I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I))
    Copy->setOperand(
        1, Builder.CreateSelect(Mask, Copy->getOperand(1),
                                ConstantInt::get(Copy->getType(), 1)));
  return Builder.Insert(Copy, I.getName());
}

Value *LaneValues::accessVector(Instruction &I) {
  Value *Pointer = getLane(getLoadStorePointerOperand(&I), nullptr);
  Instruction *Wide = nullptr;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    Wide = Builder.CreateAlignedStore(getVector(Store->getValueOperand()),
                                      Pointer, Store->getAlign());
  else
    Wide = Builder.CreateAlignedLoad(widen(I.getType()), Pointer,
                                     getLoadStoreAlignment(&I), I.getName());
  Wide->setAAMetadata(I.getAAMetadata());
  return Wide;
}

/// An item's alignment may hold of the first lane alone.
static Align getLaneAlignment(Instruction &I) {
  return commonAlignment(
      getLoadStoreAlignment(&I),
      I.getDataLayout().getTypeAllocSize(getLoadStoreType(&I)));
}

/// Loads all from the least lane's element to the greatest's, and no further.
Value *LaneValues::loadSpaced(LoadInst &Load, int64_t Spacing) {
  Value *First = getLane(Load.getPointerOperand(), nullptr);
  int64_t Lanes = Width, Reach = Spacing * (Lanes - 1);
  int64_t End = std::max<int64_t>(Reach, 0) + 1;
  Value *Result = PoisonValue::get(widen(Load.getType()));
  for (int64_t Next = std::min<int64_t>(Reach, 0); Next < End; Next += Lanes) {
    int64_t Start = std::min(Next, End - Lanes);
    LoadInst *Part = Builder.CreateAlignedLoad(
        Result->getType(),
        Builder.CreateGEP(Load.getType(), First, Builder.getInt64(Start)),
        getLaneAlignment(Load));
    Part->setAAMetadata(Load.getAAMetadata());
    SmallVector<int, 16> Picks;
    for (int64_t Lane = 0; Lane != Lanes; ++Lane) {
      int64_t Place = Lane * Spacing - Start;
      Picks.push_back(
          static_cast<int>(Place >= 0 && Place < Lanes ? Lanes + Place : Lane));
    }
    Result = Builder.CreateShuffleVector(Result, Part, Picks);
  }
  return Result;
}

Value *LaneValues::gather(LoadInst &Load, Value *Mask) {
  // Some lane is active, so the buffer has a first element for the idle ones.
  Value *Idle = getScalar(getUnderlyingObject(Load.getPointerOperand()));
  Value *Result = PoisonValue::get(widen(Load.getType()));
  for (unsigned Lane = 0; Lane != Width; ++Lane) {
    Value *Pointer = getLane(Load.getPointerOperand(), Builder.getInt32(Lane));
    if (Mask)
      Pointer = Builder.CreateSelect(Builder.CreateExtractElement(Mask, Lane),
                                     Pointer, Idle);
    LoadInst *One = Builder.CreateAlignedLoad(Load.getType(), Pointer,
                                              getLaneAlignment(Load));
    One->setAAMetadata(Load.getAAMetadata());
    Result = Builder.CreateInsertElement(Result, One, Lane);
  }
  return Result;
}

void LaneValues::scatter(StoreInst &Store, Value *Mask) {
  auto StoreLane = [&](Value *Lane) {
    Builder
        .CreateAlignedStore(getLane(Store.getValueOperand(), Lane),
                            getLane(Store.getPointerOperand(), Lane),
                            getLaneAlignment(Store))
        ->setAAMetadata(Store.getAAMetadata());
  };
  if (!Mask) {
    for (unsigned Lane = 0; Lane != Width; ++Lane)
      StoreLane(Builder.getInt32(Lane));
    return;
  }
  BasicBlock *Before = Builder.GetInsertBlock(), *Test = createBlock("lane"),
             *Active = createBlock("lane.active"),
             *Next = createBlock("lane.next"), *After = createBlock("stored");
  Builder.CreateBr(Test);
  Builder.SetInsertPoint(Test);
  PHINode *Lane = Builder.CreatePHI(Builder.getInt32Ty(), 2, "lane");
  Builder.CreateCondBr(Builder.CreateExtractElement(Mask, Lane), Active, Next);
  Builder.SetInsertPoint(Active);
  StoreLane(Lane);
  Builder.CreateBr(Next);
  Builder.SetInsertPoint(Next);
  Value *Following = Builder.CreateNUWAdd(Lane, Builder.getInt32(1));
  Builder.CreateCondBr(
      Builder.CreateICmpULT(Following, Builder.getInt32(Width)), Test, After);
  Lane->addIncoming(Builder.getInt32(0), Before);
  Lane->addIncoming(Following, Next);
  Builder.SetInsertPoint(After);
}

/// For each lane, whether it lies where a vector access would have it. Null if
/// the address has more to it than one varying int that counts elements.
Value *LaneValues::testConsecutive(Instruction &Access) {
  auto *Step = cast<GetElementPtrInst>(getLoadStorePointerOperand(&Access));
  while (Shapes.isUniform(Step->getOperand(1)))
    Step = cast<GetElementPtrInst>(Step->getPointerOperand());
  if (!Shapes.isUniform(Step->getPointerOperand()) ||
      Step->getSourceElementType() != getLoadStoreType(&Access))
    return nullptr;
  // Were the int to wrap among the lanes, the test would have to be wider.
  Value *Index = Step->getOperand(1);
  if (isa<SExtInst, ZExtInst>(Index) && Shapes.isIntIndexed(Access))
    Index = cast<Instruction>(Index)->getOperand(0);
  Value *Indices = getVector(Index);
  Value *First = Builder.CreateVectorSplat(
      Width, Builder.CreateExtractElement(Indices, uint64_t(0)));
  return Builder.CreateICmpEQ(
      Indices,
      Builder.CreateAdd(First, Builder.CreateStepVector(First->getType())));
}

Value *LaneValues::emitAccess(Instruction &I, Value *Mask) {
  auto ByLane = [&]() -> Value * {
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return gather(*Load, Mask);
    scatter(cast<StoreInst>(I), Mask);
    return nullptr;
  };
  Value *Fit = nullptr;
  if (AccessShape Shape = Shapes.getShape(I);
      Shape == AccessShape::Consecutive) {
    if (!Mask)
      return accessVector(I);
    Fit = Mask;
  } else if (Shape == AccessShape::Spaced) {
    if (!Mask && isa<LoadInst>(I))
      return loadSpaced(cast<LoadInst>(I), Shapes.getSpacing(I).value_or(1));
  } else if (Shape == AccessShape::MostlyConsecutive) {
    Fit = testConsecutive(I);
    if (Fit && Mask)
      Fit = Builder.CreateLogicalAnd(Mask, Fit);
  }
  if (!Fit)
    return ByLane();

  BasicBlock *Whole = createBlock("whole"), *Partial = createBlock("partial"),
             *After = createBlock("accessed");
  Builder.CreateCondBr(Builder.CreateAndReduce(Fit), Whole, Partial);
  Builder.SetInsertPoint(Whole);
  Value *AtOnce = accessVector(I);
  Builder.CreateBr(After);
  Builder.SetInsertPoint(Partial);
  Value *Gathered = ByLane();
  Partial = Builder.GetInsertBlock();
  Builder.CreateBr(After);
  Builder.SetInsertPoint(After);
  if (!Gathered)
    return nullptr;
  PHINode *Result = Builder.CreatePHI(AtOnce->getType(), 2, I.getName());
  Result->addIncoming(AtOnce, Whole);
  Result->addIncoming(Gathered, Partial);
  return Result;
}

void LaneValues::emit(Instruction &I, Value *Mask) {
  if (isa<AssumeInst>(I) || isBound(&I))
    return;
  Builder.SetCurrentDebugLocation(I.getDebugLoc());
  if (Shapes.getStride(&I))
    Scalars[&I] = emitScalar(I, !Mask || Shapes.isUniform(&I));
  if (Shapes.isUniform(&I) || isa<GetElementPtrInst>(I))
    return;
  Value *Wide =
      isa<LoadInst, StoreInst>(I) ? emitAccess(I, Mask) : emitVector(I, Mask);
  Vectors[&I] = Wide;
}

} // namespace jvm2spirv
