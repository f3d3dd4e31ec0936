//===- CombineAtomics.cpp - Many atomic updates become one ----------------===//
//
// If a kernel only ever adds to a buffer, and never looks at what it held, then
// nobody can tell when the additions arrive. In the entry that this pass adds,
// a team runs a long stretch of work-items, sums their updates in a tally of
// its own, and adds that to the buffer at its end. A team is a thread on a CPU,
// and a group on a GPU. Minima, maxima and bit operations combine likewise.
//
// Checks are already lowered, so a work-item that fails just ends early.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/Analysis/Symbols.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

struct Team {
  unsigned Threads, ItemsPerThread;
  unsigned TallyBytes; ///< Of all tallies together.
  int64_t LeastItems;  ///< Fewer would leave the device idle.
};

/// Stands for the first elements of a buffer. Updates of later ones go to the
/// buffer itself.
struct Tally {
  llvm::Argument *Buffer;
  SmallVector<AtomicRMWInst *, 2> Updates;
  Value *Memory = nullptr;
  unsigned Length = 0;

  IntegerType *type() const { return cast<IntegerType>(Updates[0]->getType()); }
  AtomicRMWInst::BinOp operation() const;
};

class Combiner {
public:
  Combiner(Function &Kernel, const Team &Shape)
      : Kernel(Kernel), Shape(Shape), Builder(Kernel.getContext()) {}

  void run(MutableArrayRef<Tally>);

private:
  bool isShared() const { return Shape.Threads > 1; }
  Value *get(Operation Op) {
    return createOperation(Builder, Op, Builder.getInt32(0));
  }

  void allocate(Tally &, unsigned Bytes);
  void redirect(AtomicRMWInst &, const Tally &);
  void share(Value *Count, function_ref<void(Value *)> Emit);
  void meet();
  void flush(const Tally &, Value *Index);

  Function &Kernel;
  const Team &Shape;
  IRBuilder<> Builder;
  /// This thread's place in its team, and how many threads that has.
  Value *Member = nullptr, *Members = nullptr;
};

} // namespace

static constexpr Team CPUTeam = {1, 4096, 4096, 1 << 18};
static constexpr Team GPUTeam = {256, 32, 16384, 1 << 21};
static constexpr size_t MaxTallies = 4;

/// Subtractions leave a tally that is to be added.
static AtomicRMWInst::BinOp getFinalOperation(const AtomicRMWInst &Update) {
  return Update.getOperation() == AtomicRMWInst::Sub ? AtomicRMWInst::Add
                                                     : Update.getOperation();
}

AtomicRMWInst::BinOp Tally::operation() const {
  return getFinalOperation(*Updates[0]);
}

/// Gives null for an operation whose order matters.
static Constant *getIdentity(AtomicRMWInst::BinOp Op, IntegerType *T) {
  switch (Op) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Or:
  case AtomicRMWInst::Xor:
    return Constant::getNullValue(T);
  case AtomicRMWInst::And:
    return Constant::getAllOnesValue(T);
  case AtomicRMWInst::Max:
    return ConstantInt::get(T, APInt::getSignedMinValue(T->getBitWidth()));
  case AtomicRMWInst::Min:
    return ConstantInt::get(T, APInt::getSignedMaxValue(T->getBitWidth()));
  default:
    return nullptr;
  }
}

static std::optional<Tally> findTally(llvm::Argument &Buffer) {
  Tally Found{&Buffer};
  SmallVector<User *> Users(Buffer.users());
  while (!Users.empty()) {
    User *U = Users.pop_back_val();
    if (isa<GetElementPtrInst>(U)) {
      append_range(Users, U->users());
      continue;
    }
    auto *Update = dyn_cast<AtomicRMWInst>(U);
    if (!Update || !Update->use_empty() || !Update->getType()->isIntegerTy())
      return std::nullopt;
    Found.Updates.push_back(Update);
    if (Update->getType() != Found.type() ||
        getFinalOperation(*Update) != Found.operation())
      return std::nullopt;
  }
  if (Found.Updates.empty() || !getIdentity(Found.operation(), Found.type()))
    return std::nullopt;
  return Found;
}

/// Whether work-items may run one after another in a thread, with a gain.
static bool canShareThreads(Function &Kernel, ArrayRef<Tally> Tallies) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  llvm::Argument *Status = findArgument(Kernel, ArgumentKind::Status);
  bool UpdatesOften = Loops.empty();
  for (Instruction &I : instructions(Kernel)) {
    if (std::optional<Operation> Op = getOperation(&I);
        isa<AllocaInst>(I) ||
        (Op && Op != Operation::GlobalId && Op != Operation::GlobalSize))
      return false;
    if (any_of(Tallies, [&](auto &T) { return is_contained(T.Updates, &I); }))
      UpdatesOften |= Loops.getLoopFor(I.getParent()) != nullptr;
    else if (I.isAtomic() && getUnderlyingObject(I.getOperand(0)) != Status)
      return false; // It might wait for another work-item.
  }
  return UpdatesOften;
}

void Combiner::allocate(Tally &T, unsigned Bytes) {
  T.Length = all_of(T.Buffer->users(), IsaPred<AtomicRMWInst>)
                 ? 1
                 : Bytes / (T.type()->getBitWidth() / 8);
  Type *Storage = ArrayType::get(T.type(), T.Length);
  if (!isShared()) {
    T.Memory = Builder.CreateAlloca(Storage, nullptr, "tally");
    return;
  }
  auto *Local = new GlobalVariable(
      *Kernel.getParent(), Storage, false, GlobalValue::InternalLinkage,
      UndefValue::get(Storage), "tally", nullptr, GlobalValue::NotThreadLocal,
      getAddressSpaceNumber(AddressSpace::Local));
  Local->setAlignment(Align(8));
  T.Memory = Local;
}

void Combiner::redirect(AtomicRMWInst &Update, const Tally &T) {
  Builder.SetInsertPoint(&Update);
  Value *Offset = Builder.getInt64(0);
  for (Value *Pointer = Update.getPointerOperand(); Pointer != T.Buffer;
       Pointer = cast<GetElementPtrInst>(Pointer)->getPointerOperand())
    Offset = Builder.CreateAdd(emitGEPOffset(&Builder, Kernel.getDataLayout(),
                                             cast<GetElementPtrInst>(Pointer)),
                               Offset);
  Value *Index =
      Builder.CreateAShr(Offset, Log2_32(T.type()->getBitWidth() / 8));
  Instruction *Near = nullptr, *Far = nullptr;
  SplitBlockAndInsertIfThenElse(
      Builder.CreateICmpULT(Index, Builder.getInt64(T.Length)), &Update, &Near,
      &Far);
  Update.moveBefore(Far);
  Builder.SetInsertPoint(Near);
  AtomicRMWInst *Own = Builder.CreateAtomicRMW(
      Update.getOperation(), Builder.CreateGEP(T.type(), T.Memory, Index),
      Update.getValOperand(), MaybeAlign(), AtomicOrdering::Monotonic);
  if (!isShared())
    lowerAtomicRMWInst(Own);
}

/// Emits a loop in which the team shares out the numbers below \p Count.
void Combiner::share(Value *Count, function_ref<void(Value *)> Emit) {
  auto Create = [&](const Twine &Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  };
  BasicBlock *Before = Builder.GetInsertBlock(), *Top = Create("share"),
             *After = Create("shared");
  Builder.CreateCondBr(Builder.CreateICmpULT(Member, Count), Top, After);
  Builder.SetInsertPoint(Top);
  PHINode *Number = Builder.CreatePHI(Builder.getInt32Ty(), 2, "number");
  Emit(Number);
  Value *Next = Builder.CreateAdd(Number, Members, "", true, true);
  Number->addIncoming(Member, Before);
  Number->addIncoming(Next, Builder.GetInsertBlock());
  Builder.CreateCondBr(Builder.CreateICmpULT(Next, Count), Top, After);
  Builder.SetInsertPoint(After);
}

void Combiner::meet() {
  if (isShared())
    createOperation(Builder, Operation::Barrier, Builder.getInt32(LocalFence));
}

/// An element that was never updated may lie past the end of the buffer.
void Combiner::flush(const Tally &T, Value *Index) {
  Value *Sum = Builder.CreateLoad(T.type(),
                                  Builder.CreateGEP(T.type(), T.Memory, Index));
  auto *Changed = BasicBlock::Create(Kernel.getContext(), "flush", &Kernel);
  auto *After = BasicBlock::Create(Kernel.getContext(), "flushed", &Kernel);
  Builder.CreateCondBr(
      Builder.CreateICmpNE(Sum, getIdentity(T.operation(), T.type())), Changed,
      After);
  Builder.SetInsertPoint(Changed);
  Builder.CreateAtomicRMW(T.operation(),
                          Builder.CreateGEP(T.type(), T.Buffer, Index), Sum,
                          MaybeAlign(), AtomicOrdering::Monotonic);
  Builder.CreateBr(After);
  Builder.SetInsertPoint(After);
}

void Combiner::run(MutableArrayRef<Tally> Tallies) {
  SmallVector<CallInst *> Ids = findOperations(Kernel, Operation::GlobalId);
  BasicBlock *Body = &Kernel.getEntryBlock();
  auto *Done = BasicBlock::Create(Kernel.getContext(), "item.done", &Kernel);
  for (BasicBlock &Block : Kernel)
    if (isa_and_present<ReturnInst>(Block.getTerminator()))
      ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(Done));
  Builder.SetInsertPoint(
      BasicBlock::Create(Kernel.getContext(), "team", &Kernel, Body));
  for (Tally &T : Tallies)
    allocate(T, Shape.TallyBytes / bit_ceil(Tallies.size()));

  // Threads past the end of the range have returned, and no barrier of PTX's
  // waits for them.
  Value *Each = Builder.getInt32(Shape.ItemsPerThread);
  Value *One = Builder.getInt32(1);
  Member = isShared() ? get(Operation::LocalId) : Builder.getInt32(0);
  Value *First = Builder.CreateNUWMul(
      Builder.CreateNUWSub(get(Operation::GlobalId), Member), Each, "first");
  Value *Items = Builder.CreateBinaryIntrinsic(
      Intrinsic::umin,
      Builder.CreateNUWMul(isShared() ? get(Operation::LocalSize) : One, Each),
      Builder.CreateNUWSub(get(Operation::GlobalSize), First));
  Members = One;
  if (isShared())
    Members = Builder.CreateNUWAdd(
        Builder.CreateUDiv(Builder.CreateSub(Items, One), Each), One);

  for (const Tally &T : Tallies)
    share(Builder.getInt32(T.Length), [&](Value *Index) {
      Builder.CreateStore(getIdentity(T.operation(), T.type()),
                          Builder.CreateGEP(T.type(), T.Memory, Index));
    });
  meet();
  share(Items, [&](Value *Number) {
    Value *Id = Builder.CreateAdd(First, Number, "item", true, true);
    for (CallInst *Call : Ids) {
      if (getDimension(*Call) == 0) {
        Call->replaceAllUsesWith(Id);
        Call->eraseFromParent();
      }
    }
    Builder.CreateBr(Body);
    Builder.SetInsertPoint(Done);
  });
  meet();
  for (const Tally &T : Tallies)
    share(Builder.getInt32(T.Length), [&](Value *Index) { flush(T, Index); });
  Builder.CreateRetVoid();
  for (const Tally &T : Tallies)
    for (AtomicRMWInst *Update : T.Updates)
      redirect(*Update, T);
}

static LaunchExpr getCondition(const Team &Shape) {
  using Op = LaunchExpr::Op;
  SymbolTable Symbols;
  auto Size = [&](unsigned D) { return Symbols.extent(Op::GlobalSize, D); };
  // Each row must fill some warps, or be worth a thread's tally.
  Needs Large = {Size(0) * Size(1) * Size(2) - Shape.LeastItems,
                 Size(0) - 2048};
  if (Shape.Threads > 1)
    for (unsigned D : {1U, 2U})
      Large.push_back(1 - Symbols.extent(Op::LocalSize, D));
  return Symbols.toCondition(Large).value_or(LaunchExpr::constant(0));
}

PreservedAnalyses combineAtomics(Module &M, ModuleAnalysisManager &,
                                 PassContext &Context) {
  Function &Kernel = *getKernels(M).front();
  const DeviceTraits &Device = Context.Options.Device;
  if (Kernel.hasFnAttribute(ObservesGroupAttribute) ||
      (!Device.IsCPU && Device.Format != BinaryFormat::PTX))
    return PreservedAnalyses::all();
  SmallVector<Tally, 2> Tallies;
  for (llvm::Argument &Parameter : Kernel.args())
    if (Parameter.getType()->isPointerTy())
      if (std::optional<Tally> Found = findTally(Parameter))
        Tallies.push_back(std::move(*Found));
  if (Tallies.empty() || Tallies.size() > MaxTallies ||
      !canShareThreads(Kernel, Tallies))
    return PreservedAnalyses::all();

  const Team &Shape = Device.IsCPU ? CPUTeam : GPUTeam;
  splitEntry(Kernel, getCondition(Shape), "coarse");
  Entry Described = getEntry(Kernel);
  Described.Coarsening = {Shape.ItemsPerThread, 1, 1};
  Described.PreferredGroup = {Shape.Threads, 1, 1};
  setEntry(Kernel, Described);
  for (const Tally &T : Tallies)
    Context.Remarks.push_back(
        diagnoseAt(T.Updates.front()->getDebugLoc(),
                   "in a large launch, these atomic updates are combined", ""));
  Combiner(Kernel, Shape).run(Tallies);
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
