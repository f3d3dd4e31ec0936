//===- LowerToOpenCL.cpp - Operations become OpenCL built-ins -------------===//
//
// The translator knows OpenCL C's functions by their mangled names.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "jvm2spirv/Transforms/Rewrite.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace jvm2spirv {

/// Calls a built-in in place of \p Original, whose effects it has.
/// \p Parameters is the mangled parameter list.
static Value *callBuiltIn(IRBuilderBase &Builder, CallInst &Original,
                          const Twine &Name, const Twine &Parameters,
                          Type *Result, ArrayRef<Value *> Arguments) {
  std::string Plain = Name.str();
  SmallVector<Type *> Types(
      map_range(Arguments, [](Value *V) { return V->getType(); }));
  FunctionCallee Callee = Original.getModule()->getOrInsertFunction(
      ("_Z" + Twine(Plain.size()) + Plain + Parameters).str(),
      FunctionType::get(Result, Types, false),
      AttributeList::get(
          Builder.getContext(),
          Original.getCalledFunction()->getAttributes().getFnAttrs(), {}, {}));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = Builder.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

/// Mangles \p Count parameters of one floating-point type.
static std::string mangleFloats(Type *Ty, unsigned Count) {
  char Element = Ty->getScalarType()->isFloatTy() ? 'f' : 'd';
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return std::string(Count, Element);
  std::string Text =
      "Dv" + std::to_string(Vector->getNumElements()) + "_" + Element;
  for (unsigned I = 1; I < Count; ++I)
    Text += "S_";
  return Text;
}

static Value *lowerMathCall(IRBuilderBase &Builder, CallInst &Call,
                            const MathFunction &Math,
                            const DeviceTraits &Device) {
  bool IsNative = Math.HasFastForm && Call.hasApproxFunc() && !Device.IsCPU &&
                  Call.getType()->getScalarType()->isFloatTy();
  return callBuiltIn(Builder, Call, (IsNative ? "native_" : "") + Math.Name,
                     mangleFloats(Call.getType(), Math.Arity), Call.getType(),
                     SmallVector<Value *>(Call.args()));
}

static Value *lowerOperation(IRBuilderBase &Builder, CallInst &Call,
                             Operation Op) {
  SmallVector<Value *> Arguments(Call.args());
  auto Same = [&](StringRef Name, StringRef Parameters) {
    return callBuiltIn(Builder, Call, Name, Parameters, Call.getType(),
                       Arguments);
  };
  auto Size = [&](StringRef Name) {
    return Builder.CreateTrunc(
        callBuiltIn(Builder, Call, Name, "j", Builder.getInt64Ty(), Arguments),
        Call.getType());
  };
  switch (Op) {
  case Operation::GlobalId:
    return Size("get_global_id");
  case Operation::LocalId:
    return Size("get_local_id");
  case Operation::GroupId:
    return Size("get_group_id");
  case Operation::GlobalSize:
    return Size("get_global_size");
  case Operation::LocalSize:
    return Size("get_local_size");
  case Operation::Barrier:
    return Same("barrier", "j");
  case Operation::SubGroupSize:
    return Same("get_max_sub_group_size", "v");
  case Operation::SubGroupLane:
    return Same("get_sub_group_local_id", "v");
  case Operation::SubGroupShuffle:
    return Same("sub_group_shuffle", "ij");
  case Operation::SubGroupBallot: {
    Type *Int = Builder.getInt32Ty();
    Value *Words = callBuiltIn(Builder, Call, "sub_group_ballot", "i",
                               FixedVectorType::get(Int, 4),
                               Builder.CreateZExt(Arguments[0], Int));
    return Builder.CreateBitCast(Builder.CreateShuffleVector(Words, {0, 1}),
                                 Call.getType());
  }
  default:
    return nullptr; // The pipeline has lowered the others.
  }
}

static Value *lower(IRBuilderBase &Builder, CallInst &Call,
                    const DeviceTraits &Device) {
  if (std::optional<Operation> Op = getOperation(&Call))
    return lowerOperation(Builder, Call, *Op);
  if (const MathFunction *Math = findMathFunction(getMathName(&Call)))
    return lowerMathCall(Builder, Call, *Math, Device);
  if (Call.getIntrinsicID() == Intrinsic::ldexp &&
      !Call.getType()->isVectorTy())
    return callBuiltIn(Builder, Call, "ldexp",
                       mangleFloats(Call.getType(), 1) + "i", Call.getType(),
                       SmallVector<Value *>(Call.args()));
  return nullptr;
}

static void stateVersion(Module &M) {
  IRBuilder<> Builder(M.getContext());
  MDNode *Version = MDNode::get(M.getContext(),
                                {ConstantAsMetadata::get(Builder.getInt32(1)),
                                 ConstantAsMetadata::get(Builder.getInt32(2))});
  for (StringRef Name : {"opencl.ocl.version", "opencl.spir.version"})
    M.getOrInsertNamedMetadata(Name)->addOperand(Version);
}

/// Intel's CPU driver would take the vectors apart and make its own across
/// work-items, with gathers, unless it is told that the kernel has them.
static void hintVectors(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *Vector = dyn_cast<FixedVectorType>(I.getType());
    if (!Vector || Vector->getNumElements() < 8)
      continue;
    IRBuilder<> Builder(F.getContext());
    Type *Hint = VectorType::get(Builder.getFloatTy(), Vector);
    F.setMetadata("vec_type_hint",
                  MDNode::get(F.getContext(),
                              {ConstantAsMetadata::get(PoisonValue::get(Hint)),
                               ConstantAsMetadata::get(Builder.getInt32(0))}));
    return;
  }
}

PreservedAnalyses lowerToOpenCL(Module &M, ModuleAnalysisManager &,
                                PassContext &Context) {
  M.setTargetTriple("spir64-unknown-unknown");
  stateVersion(M);
  for (Function &F : M) {
    hintVectors(F);
    rewriteEach<CallInst>(F, [&](IRBuilderBase &Builder, CallInst &Call) {
      return lower(Builder, Call, Context.Options.Device);
    });
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
