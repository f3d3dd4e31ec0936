//===- Atomics.cpp - Off-heap memory and atomic operations ----------------===//

#include "Lower/Lowering.h"
#include "jvm2spirv/Shape/StructMembers.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// As on CUDA and in OpenCL 1.2, an atomic operation orders no other memory.
static constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;

Value *Lowering::addressInMemory(const AbstractObject &Memory, Value *Offset) {
  if (Memory.Kind != ObjectKind::Host) {
    refuse("cannot use this resident array: it is reached through an array of "
           "objects",
           "keep each resident array in a field or a captured variable");
    return PoisonValue::get(B.getPtrTy(1));
  }
  return B.CreateInBoundsGEP(B.getInt8Ty(),
                             Arguments.get({.Kind = ArgumentKind::Memory,
                                            .Type = ScalarType::Byte,
                                            .Space = AddressSpace::Global,
                                            .Path = Query.pathOf(Memory.Step),
                                            .Object = Memory.Step}),
                             Offset);
}

Parts Lowering::lowerMemoryAccess(Call &Access, Op Operation) {
  Value *Offset = scalar(Access.getArgOperand(1));
  Value *Address = selectOver(
      get(Access.getArgOperand(0)), Facts.targetsOf(Access), [&](ObjectId Id) {
        return Id == UnknownObject ? PoisonValue::get(B.getPtrTy(1))
                                   : addressInMemory(Graph[Id], Offset);
      });
  if (Address && Operation.Kind == OpKind::Peek)
    return loadShared(Address, Operation.Class);
  if (Address)
    storeShared(Address, Operation.Class, get(Access.getArgOperand(2)), {});
  return {};
}

static Value *toBits(IRBuilder<> &B, Value *V) {
  return B.CreateBitCast(V,
                         B.getIntNTy(V->getType()->getPrimitiveSizeInBits()));
}

/// What an update of memory that no other work-item sees leaves there.
static Value *combine(IRBuilder<> &B, AtomicKind Kind, Value *Old, Value *V) {
  bool IsFloat = V->getType()->isFloatingPointTy();
  switch (Kind) {
  case AtomicKind::Get:
    return Old;
  case AtomicKind::Exchange:
    return V;
  case AtomicKind::Add:
    return IsFloat ? B.CreateFAdd(Old, V) : B.CreateAdd(Old, V);
  case AtomicKind::Min:
    return B.CreateBinaryIntrinsic(
        IsFloat ? Intrinsic::minimum : Intrinsic::smin, Old, V);
  case AtomicKind::Max:
    return B.CreateBinaryIntrinsic(
        IsFloat ? Intrinsic::maximum : Intrinsic::smax, Old, V);
  case AtomicKind::And:
    return B.CreateAnd(Old, V);
  case AtomicKind::Or:
    return B.CreateOr(Old, V);
  case AtomicKind::Xor:
    return B.CreateXor(Old, V);
  }
  return Old;
}

static Value *update(IRBuilder<> &B, AtomicKind Kind, Value *Address,
                     Value *V) {
  using RMW = AtomicRMWInst;
  static constexpr RMW::BinOp OnIntegers[] = {
      RMW::Xchg, RMW::Add, RMW::Min, RMW::Max, RMW::And, RMW::Or, RMW::Xor};
  static constexpr RMW::BinOp OnFloats[] = {RMW::Xchg, RMW::FAdd, RMW::FMin,
                                            RMW::FMax};
  if (Kind == AtomicKind::Get) {
    LoadInst *Load = B.CreateLoad(V->getType(), Address);
    Load->setAtomic(Relaxed);
    return Load;
  }
  const RMW::BinOp *Table = V->getType()->isIntegerTy() ? OnIntegers : OnFloats;
  return B.CreateAtomicRMW(Table[to_underlying(Kind) - 1], Address, V, {},
                           Relaxed);
}

static Value *exchange(IRBuilder<> &B, Value *Address, Value *Expected,
                       Value *V) {
  Value *Pair = B.CreateAtomicCmpXchg(Address, toBits(B, Expected),
                                      toBits(B, V), {}, Relaxed, Relaxed);
  return B.CreateBitCast(B.CreateExtractValue(Pair, 0), V->getType());
}

Parts Lowering::lowerAtomic(Call &Access, Op Operation) {
  Value *First = scalar(Access.getArgOperand(0)),
        *Position = scalar(Access.getArgOperand(2)),
        *V = scalar(Access.getArgOperand(3));
  bool IsExchange = Operation.Kind == OpKind::Exchange;
  auto *Number = dyn_cast<ConstantInt>(First);
  AtomicKind Last =
      V->getType()->isIntegerTy() ? AtomicKind::Xor : AtomicKind::Max;
  if (!IsExchange && (!Number || Number->getZExtValue() > to_underlying(Last)))
    return refuse("the operation of an atomic update is not a known constant",
                  "pass one of the constants that its type allows");
  auto Kind = IsExchange ? AtomicKind::Exchange
                         : static_cast<AtomicKind>(Number->getZExtValue());

  Parts Object = get(Access.getArgOperand(1));
  ObjectSet Targets = Facts.targetsOf(Access);
  checkWritable(Targets);
  const FieldInfo *Field = Operation.Field;
  return dispatch(
      Object, Targets, &Plan.layoutOf(&Access), [&](ObjectId Id) -> Parts {
        Value *Address = Field ? addressOfField(Id, Object, *Field)
                         : Graph[Id].Class == MemoryClass
                             ? addressInMemory(Graph[Id], Position)
                             : addressOfElement(Id, Object, Position);
        if (Address)
          return {IsExchange ? exchange(B, Address, First, V)
                             : update(B, Kind, Address, V)};

        Value *Old = (Field ? readField(Id, Object, *Field)
                            : readElement(Id, Object, Position))
                         .Scalar;
        Value *New =
            IsExchange
                ? B.CreateSelect(
                      B.CreateICmpEQ(toBits(B, Old), toBits(B, First)), V, Old)
                : combine(B, Kind, Old, V);
        if (Field)
          writeField(Id, Object, *Field, {New}, {});
        else
          writeElement(Id, Object, Position, {New}, {});
        return {Old};
      });
}
