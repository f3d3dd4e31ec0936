//===- Compiler.cpp - From class files to a device binary -----------------===//

#include "jvm2spirv/Compiler/Compiler.h"
#include "jvm2spirv/Frontend/Frontend.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Target/Target.h"
#include "jvm2spirv/Transforms/Pipeline.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;

/// Completes the interface from the attributes in the IR.
static void readInterface(Module &M, KernelInterface &Interface) {
  SmallVector<Function *> Kernels = getKernels(M);
  for (const llvm::Argument &Parameter : Kernels.front()->args())
    if (std::optional<jvm2spirv::Argument> Described =
            getDescription(Parameter))
      Interface.Arguments.push_back(std::move(*Described));
  for (const Function *Kernel : Kernels)
    Interface.Entries.push_back(getEntry(*Kernel));
}

/// Adds the reasons that only the optimiser finds, so that all come at once.
static Error refuse(Module &M, const CompileOptions &Options,
                    std::vector<Diagnostic> Refusals) {
  std::vector<Diagnostic> Remarks;
  handleAllErrors(
      optimise(M, Options, Remarks),
      [&](const DiagnosticError &More) {
        append_range(Refusals, More.diagnostics());
      },
      [](const ErrorInfoBase &) {});
  return make_error<DiagnosticError>(std::move(Refusals));
}

Expected<CompiledKernel> jvm2spirv::compile(const CompileRequest &Request,
                                            ClassPath &Classes,
                                            ShapeSource &Objects) {
  LLVMContext Context;
  Module M(Request.Class, Context);
  Expected<LiftedKernel> Lifted = liftKernel(M, Request.Class, Request.Method,
                                             Classes, Objects, Request.Options);
  if (!Lifted)
    return Lifted.takeError();
  if (!Lifted->Refusals.empty())
    return refuse(M, Request.Options, std::move(Lifted->Refusals));

  CompiledKernel Result{.Interface = std::move(Lifted->Interface)};
  if (Request.Output != OutputKind::RawLLVM)
    if (Error Cause = optimise(M, Request.Options, Result.Remarks))
      return Cause;
  readInterface(M, Result.Interface);

  if (Request.Output == OutputKind::LLVM ||
      Request.Output == OutputKind::RawLLVM) {
    raw_string_ostream(Result.Code) << M;
  } else if (Request.Output != OutputKind::Interface) {
    Expected<std::string> Code =
        emit(M, Request.Options, Request.Output == OutputKind::Assembly);
    if (!Code)
      return Code.takeError();
    Result.Code = std::move(*Code);
  }
  return Result;
}
