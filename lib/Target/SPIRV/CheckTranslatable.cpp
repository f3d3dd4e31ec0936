//===- CheckTranslatable.cpp - Only what is known to work -----------------===//
//
// The translator can be silently wrong, so nothing reaches it that is not
// listed here. Whatever this refuses is a gap in the legaliser.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace jvm2spirv {

static constexpr Intrinsic::ID KnownIntrinsics[] = {
    Intrinsic::ceil,   Intrinsic::copysign, Intrinsic::ctlz,
    Intrinsic::ctpop,  Intrinsic::cttz,     Intrinsic::fabs,
    Intrinsic::floor,  Intrinsic::fma,      Intrinsic::fmuladd,
    Intrinsic::maxnum, Intrinsic::minnum,   Intrinsic::rint,
    Intrinsic::sqrt,   Intrinsic::trunc};

static bool isKnown(Type *Ty) {
  if (Ty->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth());
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() <= 3;
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    if (!is_contained({2U, 3U, 4U, 8U, 16U}, Vector->getNumElements()) ||
        Vector->getElementType()->isPointerTy())
      return false;
  if (Ty->isVectorTy() || Ty->isAggregateType())
    return !Ty->isEmptyTy() && all_of(Ty->subtypes(), isKnown);
  return Ty->isVoidTy() || Ty->isLabelTy() || Ty->isFloatTy() ||
         Ty->isDoubleTy();
}

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

static bool takesBooleans(const Instruction &I) {
  return I.isBitwiseLogicOp() ||
         isa<BranchInst, SelectInst, PHINode, ZExtInst, ExtractElementInst,
             InsertElementInst, ShuffleVectorInst, InsertValueInst,
             IntrinsicInst>(I);
}

static bool isKnownCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && (Callee->getName().starts_with("_Z") ||
                    is_contained(KnownIntrinsics, Callee->getIntrinsicID()));
}

/// What is wrong with an instruction, or nothing.
static StringRef findFlaw(const Instruction &I) {
  if (!isKnown(I.getType()) ||
      any_of(I.operands(), [](Value *V) { return !isKnown(V->getType()); }))
    return "type";
  if (any_of(I.operands(), IsaPred<ConstantExpr>))
    return "constant expression";
  if (isa<FreezeInst, UnreachableInst, AddrSpaceCastInst>(I))
    return "instruction";
  if ((any_of(I.operands(), isBoolean) && !takesBooleans(I)) ||
      (isBoolean(&I) && isa<LoadInst, CastInst>(I)))
    return "use of a boolean";
  if (const auto *Call = dyn_cast<CallInst>(&I); Call && !isKnownCall(*Call))
    return "call";
  if (I.isAtomic() && I.getAccessType() && !I.getAccessType()->isIntegerTy())
    return "atomic";
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    if (SmallPtrSet<const BasicBlock *, 8>(Phi->block_begin(), Phi->block_end())
            .size() != Phi->getNumIncomingValues())
      return "repeated predecessor";
  return "";
}

PreservedAnalyses checkTranslatable(Module &M, ModuleAnalysisManager &,
                                    PassContext &Context) {
  raw_string_ostream Fault(Context.Fault);
  if (verifyModule(M, &Fault))
    return PreservedAnalyses::all();
  for (const GlobalVariable &Global : M.globals())
    if (Global.getAddressSpace() == 0 || !isKnown(Global.getValueType()))
      Fault << "\nSPIR-V cannot have this global: " << Global.getName();
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (StringRef Flaw = findFlaw(I); !Flaw.empty())
        Fault << "\nSPIR-V cannot have this " << Flaw << ':' << I;
  Context.Fault = StringRef(Context.Fault).ltrim().str();
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
