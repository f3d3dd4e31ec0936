//===- Allocation.cpp - New objects in registers, slots and pools ---------===//

#include "Annotations.h"
#include "Lower/Lowering.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Up to this many slots are chosen with selects, and so stay in registers.
static constexpr unsigned MaxSlotsInRegisters = 4;
static constexpr unsigned BitsPerMark = 32;

static ScalarType scalarTypeOf(const Type *Ty) {
  if (Ty->isFloatingPointTy())
    return Ty->isFloatTy() ? ScalarType::Float : ScalarType::Double;
  return Ty->isIntegerTy(8)    ? ScalarType::Byte
         : Ty->isIntegerTy(16) ? ScalarType::Short
         : Ty->isIntegerTy(32) ? ScalarType::Int
                               : ScalarType::Long;
}

static AllocaInst *createVariable(Function &F, Type *Ty) {
  IRBuilder<> Entry(&F.getEntryBlock(), F.getEntryBlock().begin());
  AllocaInst *Variable = Entry.CreateAlloca(Ty);
  if (!Ty->isArrayTy())
    Entry.CreateStore(Constant::getNullValue(Ty), Variable);
  return Variable;
}

SmallVector<Value *> Lowering::lengthsOf(const AbstractObject &Fresh,
                                         unsigned Levels) {
  SmallVector<Value *> Lengths;
  for (unsigned Level = 0; Level < Levels; ++Level)
    Lengths.push_back(Arrays.length(*Kernel, *Fresh.Site, Level));
  return Lengths;
}

static Value *product(IRBuilder<> &B, unsigned First, ArrayRef<Value *> Rest) {
  Value *Result = B.getInt32(First);
  for (Value *Factor : Rest)
    Result = B.CreateMul(Result, Factor);
  return Result;
}

ArrayRef<Slab> Lowering::slabsOf(Cell Where) {
  auto [It, IsNew] = Slabs.try_emplace(Where);
  if (!IsNew)
    return It->second;
  const AbstractObject &Object = Graph[Where.first];
  unsigned Count = Object.Site ? Plan.slotsOf(*Object.Site).Count : 1;
  SmallVector<Value *> Lengths;
  if (Object.isArray())
    Lengths = Object.Site
                  ? lengthsOf(Object, Object.Level + 1)
                  : SmallVector<Value *>{B.getInt32(capacityOf(Object))};
  else if (Count > MaxSlotsInRegisters)
    Lengths = {B.getInt32(1)};

  for (Type *Ty : Plan.layoutOf(Where).Types) {
    Slab &New = It->second.emplace_back(Slab{Ty});
    if (!Lengths.empty())
      New.Base = Arrays.reserve(*Kernel, scalarTypeOf(Ty),
                                Object.isArray() ? spaceOf(Object)
                                                 : AddressSpace::Private,
                                Count, Lengths);
    for (unsigned I = 0; I < Count && !New.Base; ++I)
      New.Registers.push_back(createVariable(*Kernel, Ty));
  }
  return It->second;
}

Parts Lowering::loadPrivate(Cell Where, Value *Position) {
  if (Where.second && !Graph[Where.first].Cells.contains(Where.second))
    return {};
  SmallVector<Value *> Loaded;
  for (const Slab &S : slabsOf(Where)) {
    Value *V =
        S.Base ? B.CreateLoad(S.Element,
                              B.CreateInBoundsGEP(S.Element, S.Base, Position))
               : nullptr;
    for (auto [Slot, Register] : enumerate(S.Registers)) {
      Value *One = B.CreateLoad(S.Element, Register);
      V = V ? B.CreateSelect(B.CreateICmpEQ(Position, B.getInt32(Slot)), One, V)
            : One;
    }
    Loaded.push_back(V);
  }
  return assembleAll(Plan.layoutOf(Where), Loaded);
}

void Lowering::storePrivate(Cell Where, Value *Position, const Parts &Stored) {
  if (Where.second && !Graph[Where.first].Cells.contains(Where.second))
    return;
  for (auto [S, V] :
       zip(slabsOf(Where), flatten(Stored, Plan.layoutOf(Where)))) {
    if (S.Base)
      B.CreateStore(V, B.CreateInBoundsGEP(S.Element, S.Base, Position));
    for (auto [Slot, Register] : enumerate(S.Registers))
      B.CreateStore(
          S.Registers.size() == 1
              ? V
              : B.CreateSelect(B.CreateICmpEQ(Position, B.getInt32(Slot)), V,
                               B.CreateLoad(S.Element, Register)),
          Register);
  }
}

unsigned Lowering::capacityOf(const AbstractObject &Array) {
  return std::max<int64_t>(0, getPrivateCapacity(*Query.fieldOf(Array.Step)));
}

Value *Lowering::cellCount(ObjectId Id) {
  const AbstractObject &Object = Graph[Id];
  if (!Object.Site)
    return B.getInt32(1);
  return product(B, Plan.slotsOf(*Object.Site).Count,
                 lengthsOf(Object, Object.isArray() ? Object.Level + 1 : 0));
}

void Lowering::forEachInstance(ObjectId Id, function_ref<void(Value *)> Body) {
  Value *Count = cellCount(Id);
  auto *Fixed = dyn_cast<ConstantInt>(Count);
  if (!Fixed || Fixed->getZExtValue() > MaxSlotsInRegisters)
    return B.repeat(Count, Body);
  for (unsigned I = 0; I < Fixed->getZExtValue(); ++I)
    Body(B.getInt32(I));
}

void Lowering::initialisePrivateState() {
  for (const auto &[Field, Stored] : Graph[KernelObject].Cells)
    if (Graph.hasPrivateFields(KernelObject))
      storePrivate({KernelObject, Field}, B.getInt32(0),
                   readHostField(0, *Field));

  DenseSet<Cell> Scanned;
  for (ObjectId Id = 0; Id < Graph.size(); ++Id) {
    const AbstractObject &Object = Graph[Id];
    // The search for a free slot reads instances that were never allocated.
    if (Object.Site && Object.Level == 0)
      for (Cell Holder : Plan.slotsOf(*Object.Site).Holders)
        if (Holder.first != KernelObject && Scanned.insert(Holder).second)
          forEachInstance(Holder.first,
                          [&](Value *I) { storePrivate(Holder, I, {}); });

    if (Object.Kind == ObjectKind::Host && Object.isArray() &&
        spaceOf(Object) == AddressSpace::Private) {
      Value *Capacity = B.getInt32(capacityOf(Object));
      require(B.CreateICmpULE(hostLength(Object, 0), Capacity),
              "java/lang/IllegalStateException",
              "the private array " + Query.pathOf(Object.Step) +
                  " is longer than its declared size, " +
                  Twine(capacityOf(Object)));
      B.repeat(Capacity, [&](Value *I) { storePrivate({Id, nullptr}, I, {}); });
    }
  }
}

/// Marks the slot of each reference that may still be used, and takes the first
/// slot with no mark.
Value *Lowering::findFreeSlot(Call &Site) {
  const Slots &Needed = Plan.slotsOf(Site);
  if (Needed.Count == 1)
    return B.getInt32(0);
  unsigned WordCount = divideCeil(Needed.Count, BitsPerMark);
  Type *Word = B.getInt32Ty();
  Value *Marks = createVariable(
      *Kernel, WordCount == 1 ? Word : ArrayType::get(Word, WordCount));
  auto WordAt = [&](Value *Number) {
    return WordCount == 1 ? Marks : B.CreateInBoundsGEP(Word, Marks, Number);
  };
  for (unsigned I = 0; I < WordCount; ++I)
    B.CreateStore(B.getInt32(0), WordAt(B.getInt32(I)));

  auto Mark = [&](auto &Self, const Layout &Shape, const Parts &V) -> void {
    for (ObjectId Id : Shape.Objects) {
      if (Graph[Id].Site != &Site)
        continue;
      Value *PerSlot = B.CreateBinaryIntrinsic(
          Intrinsic::smax, product(B, 1, lengthsOf(Graph[Id], Graph[Id].Level)),
          B.getInt32(1));
      Value *IsOurs = is(V, Id);
      Value *Slot =
          B.CreateSelect(IsOurs, B.CreateUDiv(V.Index, PerSlot), B.getInt32(0));
      Value *Address = WordAt(B.CreateUDiv(Slot, B.getInt32(BitsPerMark)));
      Value *Bit = B.CreateShl(B.CreateZExt(IsOurs, Word),
                               B.CreateAnd(Slot, BitsPerMark - 1));
      B.CreateStore(B.CreateOr(B.CreateLoad(Word, Address), Bit), Address);
    }
    for (auto [Inner, Held] : zip(Shape.Fields, V.Fields))
      Self(Self, *Inner.second, Held);
  };
  for (Value *Live : Needed.Live) {
    const Layout &Shape = Plan.layoutOf(Live);
    Mark(Mark, Shape, assembleAll(Shape, flatten(get(Live), Shape)));
  }
  for (Cell Holder : Needed.Holders)
    forEachInstance(Holder.first, [&](Value *I) {
      Mark(Mark, Plan.layoutOf(Holder), loadPrivate(Holder, I));
    });

  Value *Slot = B.getInt32(0);
  for (unsigned I = WordCount; I-- > 0;) {
    Value *Free = B.CreateNot(B.CreateLoad(Word, WordAt(B.getInt32(I))));
    Value *First = B.CreateBinaryIntrinsic(Intrinsic::cttz, Free, B.getFalse());
    Slot = B.CreateSelect(B.CreateIsNull(Free), Slot,
                          B.CreateAdd(First, B.getInt32(I * BitsPerMark)));
  }
  return Slot;
}

Value *Lowering::allocateRow(ObjectId Row) {
  ++RowsPerItem[Row];
  std::string Name = simpleName(Graph[Row].Class);
  Value *Pool = Arguments.get({.Kind = ArgumentKind::Pool,
                               .Space = AddressSpace::Global,
                               .Path = Name + ".pool",
                               .Table = Graph[Row].Class.str()});
  Value *Index = B.CreateAtomicRMW(AtomicRMWInst::Add, Pool, B.getInt32(1), {},
                                   AtomicOrdering::Monotonic);
  Value *Capacity = B.CreateLoad(
      B.getInt32Ty(), B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Pool, 1));
  require(B.CreateICmpULT(Index, Capacity), "java/lang/IllegalStateException",
          "the kernel made more " + Name +
              " objects than its pool has rows: raise -Djvm2spirv.poolRows");
  return Index;
}

Value *Lowering::moveToPool(ObjectId Id, const Parts &Object) {
  ObjectId Row = Graph.row(Graph[Id].Class);
  Value *Index = allocateRow(Row);
  for (const auto &[Field, Unused] : Graph[Row].Cells) {
    ObjectSet Held = Graph[Id].Cells.lookup(Field);
    unite(Held, NullObject);
    storeShared(column(Row, *Field, Index), Field->Descriptor,
                readField(Id, Object, *Field), Held);
  }
  return handleOf(Row, Index);
}

Parts Lowering::lowerNew(Call &Site, Op Operation) {
  ObjectId Id = Facts.objectsOf(&Site).front();
  if (Graph[Id].Kind == ObjectKind::Row) {
    Value *Index = allocateRow(Id);
    for (const auto &[Field, Unused] : Graph[Id].Cells)
      storeShared(column(Id, *Field, Index), Field->Descriptor, {},
                  {NullObject});
    return reference(Id, Index);
  }

  Value *Slot = findFreeSlot(Site);
  if (Operation.Kind == OpKind::Make) {
    for (Use &Input : Site.args())
      storePrivate(
          {Id, &P.operandField(Input.getOperandNo(), Input->getType())}, Slot,
          get(Input));
  } else {
    for (const auto &[Field, Unused] : Graph[Id].Cells)
      storePrivate({Id, Field}, Slot, {});
  }
  Parts Result = reference(Id, Slot);
  if (!Plan.isValue(Id))
    return Result;

  Result.Staged = Id;
  // Only == looks at the serial number, so it is usually dead.
  if (Plan.repeats(Site)) {
    Value *Serial = createVariable(*Kernel, B.getInt32Ty());
    Result.Index =
        B.CreateAdd(B.CreateLoad(B.getInt32Ty(), Serial), B.getInt32(1));
    B.CreateStore(Result.Index, Serial);
  }
  return Result;
}

Parts Lowering::lowerNewArray(Call &Site, Op Operation) {
  unsigned Levels = Site.arg_size();
  for (unsigned Level = 0; Level < Levels; ++Level)
    Arrays.setLength(B, Site, Level, scalar(Site.getArgOperand(Level)));
  Value *Slot = findFreeSlot(Site);
  if (Operation.Space == AddressSpace::Local)
    return reference(Graph.fresh(Site));

  // Element i of one level is array i of the next.
  for (unsigned Level = 0; Level < Levels; ++Level) {
    ObjectId Id = Graph.fresh(Site, Level);
    Value *Count = product(B, 1, lengthsOf(Graph[Id], Level + 1));
    Value *First = B.CreateMul(Slot, Count);
    B.repeat(Count, [&](Value *I) {
      Value *Position = B.CreateAdd(First, I);
      storePrivate({Id, nullptr}, Position,
                   Level + 1 < Levels
                       ? reference(Graph.fresh(Site, Level + 1), Position)
                       : Parts());
    });
  }
  return reference(Graph.fresh(Site), Slot);
}
