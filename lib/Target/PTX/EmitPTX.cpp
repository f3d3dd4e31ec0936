//===- EmitPTX.cpp - PTX through NVPTX and libdevice ----------------------===//

#include "../Emitters.h"
#include "LibDevice.h"
#include "jvm2spirv/Transforms/PassRunner.h"
#include "jvm2spirv/Transforms/Pipeline.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringLiteral OpenCLTriple = "nvptx64-nvidia-nvcl";

static constexpr StringLiteral Lowering =
    "strip-hints,expand-constants,legalise-memory,constants-to-global,"
    "function(scalarizer,lower-to-nvvm,dce)";
static constexpr StringLiteral Inlining =
    "always-inline,globaldce,function(sroa,sccp,simplifycfg)";
/// What a driver does to SPIR-V, and ptxas does only in part.
static constexpr StringLiteral Tuning =
    "function(nvvm-intr-range,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,split-indices,loop-mssa(licm),"
    "loop(indvars),"
    "loop-unroll<O3>,sroa<preserve-cfg>,infer-alignment,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";
static constexpr StringLiteral Legalising =
    "function(expand-float-intrinsics,expand-integer-intrinsics,dce),"
    "strip-hints,globaldce";

namespace {

struct Architecture {
  unsigned ComputeCapability;
  unsigned Version; ///< Of PTX: no later than the first drivers for it took.
};

/// Keeps the errors that LLVM would print before it exits.
struct ErrorCollector final : DiagnosticHandler {
  explicit ErrorCollector(std::string &Errors) : Errors(&Errors) {}
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      raw_string_ostream Stream(*Errors);
      DiagnosticPrinterRawOStream Printer(Stream);
      Info.print(Printer);
    }
    return true;
  }
  std::string *Errors;
};

} // namespace

/// A driver compiles PTX for any earlier architecture, so these few will do.
static constexpr Architecture Architectures[] = {
    {90, 80}, {80, 70}, {70, 63}, {60, 63}, {30, 60}};

static const Target *findTarget() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string Unused;
  return TargetRegistry::lookupTarget(OpenCLTriple, Unused);
}

static std::unique_ptr<TargetMachine>
createMachine(const CompileOptions &Options, bool Tunes) {
  static const Target *const NVPTX = findTarget();
  const auto *Chosen = std::find_if(
      std::begin(Architectures), std::prev(std::end(Architectures)),
      [&](Architecture A) {
        return A.ComputeCapability <= Options.Device.ComputeCapability;
      });
  // Only instructions with the flag `contract` may fuse.
  TargetOptions Strict;
  Strict.AllowFPOpFusion = FPOpFusion::Strict;
  return std::unique_ptr<TargetMachine>(NVPTX->createTargetMachine(
      OpenCLTriple, "sm_" + std::to_string(Chosen->ComputeCapability),
      "+ptx" + std::to_string(Chosen->Version), Strict, std::nullopt,
      std::nullopt,
      Tunes ? CodeGenOptLevel::Aggressive : CodeGenOptLevel::Less));
}

static Expected<std::string> generateCode(Module &M, TargetMachine &Machine) {
  SmallString<0> Text;
  raw_svector_ostream Stream(Text);
  {
    TargetLibraryInfoImpl Library(Machine.getTargetTriple());
    Library.disableAllFunctions();
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(Library));
    Passes.add(
        createTargetTransformInfoWrapperPass(Machine.getTargetIRAnalysis()));
    if (Machine.addPassesToEmitFile(Passes, Stream, nullptr,
                                    CodeGenFileType::AssemblyFile))
      return make_error<InternalError>("NVPTX cannot write assembly");
    Passes.run(M);
  }
  return Text.str().str();
}

static Expected<std::string> compile(Module &M, const CompileOptions &Options) {
  bool Tunes = Options.OptLevel >= 2 && !isHuge(M);
  std::unique_ptr<TargetMachine> Machine = createMachine(Options, Tunes);
  PassContext Context{Options};
  if (Error E = runPasses(M, Lowering, Context, getTargetPasses()))
    return E;
  M.setTargetTriple(OpenCLTriple);
  M.setDataLayout(Machine->createDataLayout());
  if (Error E = linkLibDevice(M, Options))
    return E;
  std::string Pipeline = Inlining.str();
  if (Tunes)
    Pipeline += ("," + Tuning).str();
  Pipeline += ("," + Legalising).str();
  if (Error E = runPasses(M, Pipeline, Context, {}, Machine.get()))
    return E;
  return generateCode(M, *Machine);
}

Expected<std::string> jvm2spirv::emitPTX(Module &M,
                                         const CompileOptions &Options) {
  LLVMContext &Context = M.getContext();
  std::string Errors;
  std::unique_ptr<DiagnosticHandler> Previous = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::make_unique<ErrorCollector>(Errors));
  Expected<std::string> Text = compile(M, Options);
  Context.setDiagnosticHandler(std::move(Previous));
  if (Text && !Errors.empty())
    return make_error<InternalError>("NVPTX failed: " + Errors);
  return Text;
}
