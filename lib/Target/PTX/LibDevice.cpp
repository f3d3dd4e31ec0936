//===- LibDevice.cpp - NVIDIA's math library ------------------------------===//

#include "LibDevice.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include <numbers>

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringLiteral Prefix = "__nv_";

/// Of the functions that count angles in half turns, libdevice has only sinpi
/// and cospi.
static Value *composeInHalfTurns(IRBuilderBase &Builder, StringRef Name,
                                 ArrayRef<Value *> Arguments) {
  if (Name == "tanpi") {
    Value *Sine = createLibDeviceCall(Builder, "sinpi", Arguments);
    return Builder.CreateFDiv(Sine,
                              createLibDeviceCall(Builder, "cospi", Arguments));
  }
  Value *Radians = createLibDeviceCall(Builder, Name.drop_back(2), Arguments);
  return Builder.CreateFDiv(
      Radians, ConstantFP::get(Radians->getType(), std::numbers::pi));
}

Value *jvm2spirv::createLibDeviceCall(IRBuilderBase &Builder, StringRef Name,
                                      ArrayRef<Value *> Arguments) {
  const MathFunction &Math = *findMathFunction(Name);
  if (Math.LibDeviceName.empty())
    return composeInHalfTurns(Builder, Name, Arguments);
  Type *Ty = Arguments.front()->getType();
  bool IsFast = Math.HasFastForm && Ty->isFloatTy() &&
                Builder.getFastMathFlags().approxFunc();
  FunctionCallee Callee =
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          (Prefix + (IsFast ? "fast_" : "") + Math.LibDeviceName +
           (Ty->isFloatTy() ? "f" : ""))
              .str(),
          FunctionType::get(Ty, SmallVector<Type *>(Math.Arity, Ty), false));
  return Builder.CreateCall(Callee, Arguments);
}

/// Answers the library's questions: denormals are kept, and nothing is rough.
static void answerReflection(Module &M, unsigned ComputeCapability) {
  Function *Reflect = M.getFunction("__nvvm_reflect");
  if (!Reflect)
    return;
  for (User *U : make_early_inc_range(Reflect->users())) {
    auto *Call = cast<CallInst>(U);
    StringRef Question;
    getConstantStringInfo(Call->getArgOperand(0)->stripPointerCasts(),
                          Question);
    unsigned Answer = StringSwitch<unsigned>(Question)
                          .Case("__CUDA_ARCH", 10 * ComputeCapability)
                          .Cases("__CUDA_PREC_SQRT", "__CUDA_PREC_DIV", 1)
                          .Default(0);
    Call->replaceAllUsesWith(ConstantInt::get(Call->getType(), Answer));
    Call->eraseFromParent();
  }
}

static Expected<std::unique_ptr<Module>> readLazily(StringRef Path,
                                                    LLVMContext &Context) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return getOwningLazyBitcodeModule(std::move(*Buffer), Context);
}

Error jvm2spirv::linkLibDevice(Module &M, const CompileOptions &Options) {
  auto IsMissing = [](const Function &F) {
    return F.isDeclaration() && F.getName().starts_with(Prefix);
  };
  if (none_of(M, IsMissing))
    return Error::success();
  const std::string &Path = Options.Tools.LibDevice;
  auto Library = readLazily(Path, M.getContext());
  if (!Library)
    return createStringError("cannot read NVIDIA's math library '" + Path +
                             "': " + toString(Library.takeError()));
  (*Library)->setTargetTriple(M.getTargetTriple());
  (*Library)->setDataLayout(M.getDataLayout());
  if (Linker::linkModules(M, std::move(*Library), Linker::LinkOnlyNeeded) ||
      any_of(M, IsMissing))
    return createStringError("'" + Path + "' is not NVIDIA's math library");

  for (Function &F : M)
    if (!F.isDeclaration() && F.getCallingConv() != CallingConv::PTX_Kernel)
      F.setLinkage(GlobalValue::InternalLinkage);
  answerReflection(M, Options.Device.ComputeCapability);
  return Error::success();
}
