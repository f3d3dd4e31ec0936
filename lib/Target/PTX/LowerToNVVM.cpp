//===- LowerToNVVM.cpp - Operations become NVVM's -------------------------===//
//
// Also replaces what NVPTX gets wrong or lacks: its frem is inexact, its
// atomics are all relaxed, and it ignores an instruction's fast-math flags in
// division and square root.
//
//===----------------------------------------------------------------------===//

#include "LibDevice.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace jvm2spirv {

using Register = std::array<Intrinsic::ID, 3>;
static constexpr Register ThreadId = {Intrinsic::nvvm_read_ptx_sreg_tid_x,
                                      Intrinsic::nvvm_read_ptx_sreg_tid_y,
                                      Intrinsic::nvvm_read_ptx_sreg_tid_z};
static constexpr Register BlockSize = {Intrinsic::nvvm_read_ptx_sreg_ntid_x,
                                       Intrinsic::nvvm_read_ptx_sreg_ntid_y,
                                       Intrinsic::nvvm_read_ptx_sreg_ntid_z};
static constexpr Register BlockId = {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                                     Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                                     Intrinsic::nvvm_read_ptx_sreg_ctaid_z};
static constexpr Register BlockCount = {Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
                                        Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
                                        Intrinsic::nvvm_read_ptx_sreg_nctaid_z};
static constexpr unsigned WarpSize = 32;

static Value *call(IRBuilderBase &Builder, Intrinsic::ID Id,
                   ArrayRef<Value *> Arguments = {}) {
  return Builder.CreateIntrinsic(Id, ArrayRef<Type *>(), Arguments);
}

static Value *lowerOperation(IRBuilderBase &Builder, CallInst &Call,
                             Operation Op) {
  auto Read = [&](const Register &R) {
    return call(Builder, R[getDimension(Call)]);
  };
  auto InThreads = [&](const Register &Blocks) {
    Value *Count = Read(Blocks);
    return Builder.CreateNUWMul(Count, Read(BlockSize));
  };
  Value *WholeWarp = Builder.getInt32(~0U);
  switch (Op) {
  case Operation::GlobalId: {
    Value *Start = InThreads(BlockId);
    return Builder.CreateNUWAdd(Start, Read(ThreadId));
  }
  case Operation::LocalId:
    return Read(ThreadId);
  case Operation::GroupId:
    return Read(BlockId);
  case Operation::GlobalSize:
    return InThreads(BlockCount);
  case Operation::LocalSize:
    return Read(BlockSize);
  case Operation::Barrier:
    return call(Builder, Intrinsic::nvvm_barrier0);
  case Operation::SubGroupSize:
    return Builder.getInt32(WarpSize);
  case Operation::SubGroupLane:
    return call(Builder, Intrinsic::nvvm_read_ptx_sreg_laneid);
  case Operation::SubGroupShuffle:
    return call(Builder, Intrinsic::nvvm_shfl_sync_idx_i32,
                {WholeWarp, Call.getArgOperand(0), Call.getArgOperand(1),
                 Builder.getInt32(WarpSize - 1)});
  case Operation::SubGroupBallot:
    return Builder.CreateZExt(call(Builder, Intrinsic::nvvm_vote_ballot_sync,
                                   {WholeWarp, Call.getArgOperand(0)}),
                              Call.getType());
  default:
    return nullptr; // The pipeline has lowered the others.
  }
}

static bool mayApproximate(const Value *V) {
  const auto *Op = dyn_cast<FPMathOperator>(V);
  return Op && Op->getType()->isFloatTy() && Op->hasApproxFunc();
}

static Value *lowerReciprocalRoot(IRBuilderBase &Builder, BinaryOperator &I) {
  Value *X = nullptr;
  if (!match(&I, m_FDiv(m_Value(), m_Sqrt(m_Value(X)))) ||
      !mayApproximate(&I) || !mayApproximate(I.getOperand(1)))
    return nullptr;
  return Builder.CreateFMul(
      I.getOperand(0), call(Builder, Intrinsic::nvvm_rsqrt_approx_ftz_f, X));
}

static Value *approximate(IRBuilderBase &Builder, Instruction &I) {
  Value *X = nullptr;
  if (match(&I, m_Sqrt(m_Value(X))))
    return call(Builder, Intrinsic::nvvm_sqrt_approx_ftz_f, X);
  if (getMathName(&I) == "rsqrt")
    return call(Builder, Intrinsic::nvvm_rsqrt_approx_ftz_f, I.getOperand(0));
  if (I.getOpcode() == Instruction::FDiv)
    return call(Builder, Intrinsic::nvvm_div_approx_ftz_f,
                {I.getOperand(0), I.getOperand(1)});
  return nullptr;
}

/// LLVM's scalariser has split all but the calls that it does not know.
static Value *splitMathCall(IRBuilderBase &Builder, CallInst &Call) {
  auto *Vector = dyn_cast<FixedVectorType>(Call.getType());
  if (!Vector || getMathName(&Call).empty())
    return nullptr;
  Value *Result = PoisonValue::get(Vector);
  for (unsigned Lane = 0; Lane != Vector->getNumElements(); ++Lane) {
    SmallVector<Value *> Operands;
    for (Value *Operand : Call.args())
      Operands.push_back(Builder.CreateExtractElement(Operand, Lane));
    Value *One = createMathCall(Builder, getMathName(&Call), Operands);
    Result = Builder.CreateInsertElement(Result, One, Lane);
  }
  return Result;
}

static Value *lower(IRBuilderBase &Builder, Instruction &I) {
  if (std::optional<Operation> Op = getOperation(&I))
    return lowerOperation(Builder, cast<CallInst>(I), *Op);
  if (Value *Rough = mayApproximate(&I) ? approximate(Builder, I) : nullptr)
    return Rough;
  if (I.getOpcode() == Instruction::FRem)
    return createLibDeviceCall(Builder, "fmod",
                               {I.getOperand(0), I.getOperand(1)});
  if (StringRef Name = getMathName(&I); !Name.empty())
    return createLibDeviceCall(Builder, Name,
                               SmallVector<Value *>(cast<CallInst>(I).args()));
  return nullptr;
}

/// Makes an atomic relaxed, and gives the ordering that it had.
static AtomicOrdering relax(Instruction &I) {
  auto Relax = [](auto *Atomic) {
    AtomicOrdering Old = Atomic->getOrdering();
    Atomic->setOrdering(AtomicOrdering::Monotonic);
    return Old;
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Relax(Load);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Relax(Store);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Relax(Update);
  auto &Swap = cast<AtomicCmpXchgInst>(I);
  AtomicOrdering Old = Swap.getMergedOrdering();
  Swap.setSuccessOrdering(AtomicOrdering::Monotonic);
  Swap.setFailureOrdering(AtomicOrdering::Monotonic);
  return Old;
}

static void orderWithFences(Instruction &Atomic) {
  AtomicOrdering Ordering = relax(Atomic);
  IRBuilder<> Builder(&Atomic);
  if (isReleaseOrStronger(Ordering))
    call(Builder, Intrinsic::nvvm_membar_gl);
  Builder.SetInsertPoint(Atomic.getNextNode());
  if (isAcquireOrStronger(Ordering))
    call(Builder, Intrinsic::nvvm_membar_gl);
}

PreservedAnalyses lowerToNVVM(Function &F, FunctionAnalysisManager &,
                              PassContext &) {
  F.setCallingConv(CallingConv::PTX_Kernel);
  // The driver places local buffers as their parameters ask, and aligns global
  // ones further still. This much allows the widest loads.
  for (llvm::Argument &Parameter : F.args())
    if (Parameter.getType()->isPointerTy()) {
      Parameter.removeAttr(Attribute::Alignment);
      Parameter.addAttr(Attribute::getWithAlignment(F.getContext(), Align(16)));
    }
  rewriteEach<CallInst>(F, splitMathCall);
  rewriteEach<BinaryOperator>(F, lowerReciprocalRoot);
  rewriteEach<Instruction>(F, lower);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<FenceInst>(I)) {
      IRBuilder<> Builder(&I);
      call(Builder, Intrinsic::nvvm_membar_gl);
      I.eraseFromParent();
    } else if (I.isAtomic()) {
      orderWithFences(I);
    }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
