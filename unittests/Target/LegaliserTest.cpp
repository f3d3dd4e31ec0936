//===- LegaliserTest.cpp - The legaliser's output, on a device ------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Runtime/Program.h"
#include "jvm2spirv/Target/Target.h"
#include "jvm2spirv/Transforms/Pipeline.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "gtest/gtest.h"
#include <bit>

using namespace llvm;

namespace jvm2spirv {

/// Corner cases of integers, and of doubles that are read from the same bits.
static std::vector<int64_t> listOperands() {
  std::vector<int64_t> Operands = {0,
                                   1,
                                   -1,
                                   2,
                                   3,
                                   63,
                                   64,
                                   46341,
                                   -46341,
                                   INT32_MAX,
                                   INT32_MIN,
                                   UINT32_MAX,
                                   3037000500,
                                   INT64_MAX,
                                   INT64_MIN,
                                   1LL << 32,
                                   -(1LL << 31) - 1,
                                   0x0123456789abcdef};
  using Limits = std::numeric_limits<double>;
  for (double X : {0.1, 0.1 * 0.1, 1.0, 2.5, 0x1p31, 0x1p31 - 1, 0x1p63, 1e300,
                   Limits::min(), Limits::infinity()})
    for (double Signed : {X, -X})
      Operands.push_back(std::bit_cast<int64_t>(Signed));
  return Operands;
}

/// Runs a function that touches no memory, with LLVM's constant folder.
static int64_t fold(Function &F, int64_t A, int64_t B) {
  Type *Long = F.getReturnType();
  DenseMap<Value *, Constant *> Values = {
      {F.getArg(0), ConstantInt::getSigned(Long, A)},
      {F.getArg(1), ConstantInt::getSigned(Long, B)}};
  auto Get = [&](Value *V) {
    return isa<Constant>(V) ? cast<Constant>(V) : Values.lookup(V);
  };
  for (BasicBlock *Previous = nullptr, *Block = &F.front();;) {
    for (Instruction &I : drop_end(*Block)) {
      Constant *Result = nullptr;
      if (auto *Phi = dyn_cast<PHINode>(&I))
        Result = Get(Phi->getIncomingValueForBlock(Previous));
      else if (isa<FreezeInst>(I) && isa<UndefValue>(Get(I.getOperand(0))))
        Result = Constant::getNullValue(I.getType());
      else
        Result = ConstantFoldInstOperands(
            &I, to_vector(map_range(I.operands(), Get)), F.getDataLayout());
      Values[&I] = Result;
    }
    Instruction *Last = Block->getTerminator();
    Previous = Block;
    if (Last->getNumSuccessors() == 1) {
      Block = Last->getSuccessor(0);
      continue;
    }
    auto *Operand = cast<ConstantInt>(Get(Last->getOperand(0)));
    if (isa<ReturnInst>(Last))
      return Operand->getSExtValue();
    auto *Switch = dyn_cast<SwitchInst>(Last);
    Block = Switch ? Switch->findCaseValue(Operand)->getCaseSuccessor()
                   : Last->getSuccessor(Operand->isOne() ? 0 : 1);
  }
}

static std::unique_ptr<Module> readCases(LLVMContext &Context) {
  SMDiagnostic Problem;
  auto M = parseIRFile(TEST_SOURCES "/Inputs/legaliser.ll", Problem, Context);
  EXPECT_TRUE(M) << Problem.getMessage().str();
  return M;
}

static SmallVector<Function *> listCases(Module &M) {
  return SmallVector<Function *>(
      make_pointer_range(make_filter_range(M, [](const Function &F) {
        return !F.isDeclaration() && !F.getName().ends_with(".plain");
      })));
}

/// Leaves one kernel. Each work-item has a row of `data`: two operands, and
/// then the result of each case.
static void gatherIntoKernel(Module &M) {
  SmallVector<Function *> Cases = listCases(M);
  IRBuilder<> Builder(M.getContext());
  Function *Kernel =
      Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                       Function::ExternalLinkage, "cases", M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  Kernel = appendArguments(*Kernel, Argument{.Name = "data",
                                             .Kind = ArgumentKind::Array,
                                             .Type = ScalarType::Long,
                                             .Space = AddressSpace::Global});
  Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Kernel));
  Type *Long = Builder.getInt64Ty();
  Value *Row = Builder.CreateGEP(
      ArrayType::get(Long, 2 + Cases.size()), Kernel->getArg(0),
      createOperation(Builder, Operation::GlobalId, Builder.getInt32(0)));
  auto Column = [&](size_t I) {
    return Builder.CreateConstGEP1_64(Long, Row, I);
  };
  SmallVector<CallInst *> Calls;
  for (auto [I, Case] : enumerate(Cases)) {
    Calls.push_back(
        Builder.CreateCall(Case, {Builder.CreateLoad(Long, Column(0)),
                                  Builder.CreateLoad(Long, Column(1))}));
    Builder.CreateStore(Calls.back(), Column(2 + I));
  }
  Builder.CreateRetVoid();

  InlineFunctionInfo Unused;
  for (CallInst *Call : Calls)
    InlineFunction(*Call, Unused);
  for (Function &F : make_early_inc_range(M))
    if (!F.isDeclaration() && &F != Kernel)
      F.eraseFromParent();
}

static Error runOnDevice(Module &M, unsigned OptLevel, size_t Rows,
                         std::vector<int64_t> &Data) {
  Runtime OpenCL;
  Expected<Device &> Best = OpenCL.best();
  if (!Best)
    return Best.takeError();
  std::string Tools = TEST_BUILD "/lib/jvm2spirv/";
  CompileOptions Options{Best->info().Traits,
                         {Tools + "llvm-spirv", Tools + "spirv-val", "",
                          Tools + "libdevice.10.bc"},
                         OptLevel};
  std::vector<Diagnostic> Remarks;
  if (Error E = optimise(M, Options, Remarks))
    return E;
  KernelInterface Interface;
  for (Function *Kernel : getKernels(M))
    Interface.Entries.push_back(getEntry(*Kernel));
  for (const llvm::Argument &Parameter : getKernels(M).front()->args())
    Interface.Arguments.push_back(
        getDescription(Parameter).value_or(Argument()));
  std::vector<ArgumentValue> Values(Interface.Arguments.size());
  HostArray Array(Data.data(), Data.size() * sizeof(int64_t));
  Values.front().Host = &Array;

  Expected<std::string> Code = emit(M, Options, /*AsText=*/false);
  if (!Code)
    return Code.takeError();
  auto Built = Program::build(*Best, std::move(Interface),
                              Program::Form::Compiled, *Code);
  if (!Built)
    return Built.takeError();
  return (*Built)
      ->launch(
          {.Global = {static_cast<int64_t>(Rows), 1, 1}, .Arguments = Values})
      .takeError();
}

using Legaliser = testing::TestWithParam<unsigned>;

TEST_P(Legaliser, AgreesWithConstantFolder) {
  LLVMContext Context;
  std::unique_ptr<Module> Original = readCases(Context);
  ASSERT_TRUE(Original);
  SmallVector<Function *> Cases = listCases(*Original);
  const size_t Width = 2 + Cases.size();
  std::vector<int64_t> Data;
  for (int64_t A : listOperands())
    for (int64_t B : listOperands()) {
      Data.insert(Data.end(), {A, B});
      Data.resize(Data.size() + Cases.size());
    }

  std::unique_ptr<Module> M = readCases(Context);
  gatherIntoKernel(*M);
  ASSERT_EQ(toString(runOnDevice(*M, GetParam(), Data.size() / Width, Data)),
            "");

  for (auto [I, Case] : enumerate(Cases)) {
    Function *Twin = Original->getFunction((Case->getName() + ".plain").str());
    for (size_t Row = 0; Row < Data.size(); Row += Width)
      ASSERT_EQ(Data[Row + 2 + I],
                fold(Twin ? *Twin : *Case, Data[Row], Data[Row + 1]))
          << Case->getName().str() << " of " << Data[Row] << " and "
          << Data[Row + 1];
  }
}

INSTANTIATE_TEST_SUITE_P(AtLevel, Legaliser, testing::Values(0, 3));

} // namespace jvm2spirv
