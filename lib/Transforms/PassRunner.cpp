//===- PassRunner.cpp - Runs passes by name -------------------------------===//

#include "jvm2spirv/Transforms/PassRunner.h"
#include "CostModel.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

template <typename Unit> struct PassAdaptor : PassInfoMixin<PassAdaptor<Unit>> {
  using Body = PreservedAnalyses(Unit &, AnalysisManager<Unit> &,
                                 PassContext &);
  PassAdaptor(Body *Run, PassContext &Context) : Run(Run), Context(&Context) {}
  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &Analyses) {
    return Run(IR, Analyses, *Context);
  }

  Body *Run;
  PassContext *Context;
};

} // namespace

static void registerPasses(PassBuilder &Builder, ArrayRef<NamedPass> Passes,
                           PassContext &Context) {
  using Nested = ArrayRef<PassBuilder::PipelineElement>;
  auto Find = [Passes](StringRef Name) {
    const auto *Found =
        find_if(Passes, [&](const NamedPass &P) { return P.Name == Name; });
    return Found == Passes.end() ? NamedPass() : *Found;
  };
  Builder.registerPipelineParsingCallback(
      [Find, &Context](StringRef Name, FunctionPassManager &Manager, Nested) {
        NamedPass Pass = Find(Name);
        if (Pass.OnFunction)
          Manager.addPass(PassAdaptor<Function>(Pass.OnFunction, Context));
        return Pass.OnFunction != nullptr;
      });
  Builder.registerPipelineParsingCallback(
      [Find, &Context](StringRef Name, ModulePassManager &Manager, Nested) {
        NamedPass Pass = Find(Name);
        if (Pass.OnModule)
          Manager.addPass(PassAdaptor<Module>(Pass.OnModule, Context));
        else if (Pass.OnFunction)
          Manager.addPass(createModuleToFunctionPassAdaptor(
              PassAdaptor<Function>(Pass.OnFunction, Context)));
        return !Pass.Name.empty();
      });
}

/// A device has no C library. InstCombine asks for sqrtf before it narrows
/// `(float) Math.sqrt(x)`, though what it makes is the intrinsic.
static TargetLibraryInfoImpl describeLibrary(const Module &M) {
  TargetLibraryInfoImpl Library{Triple(M.getTargetTriple())};
  Library.disableAllFunctions();
  Library.setAvailable(LibFunc_sqrtf);
  return Library;
}

Error jvm2spirv::runPasses(Module &M, StringRef Pipeline, PassContext &Context,
                           ArrayRef<NamedPass> More, TargetMachine *Machine) {
  // The order of these four is that which their destructors need.
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;

  Functions.registerPass(
      [&] { return TargetLibraryAnalysis(describeLibrary(M)); });
  if (!Machine)
    Functions.registerPass([] { return TargetIRAnalysis(getCostModel); });
  PassBuilder Builder(Machine);
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  registerPasses(Builder, getTransformPasses(), Context);
  registerPasses(Builder, More, Context);

  ModulePassManager Manager;
  if (Error E = Builder.parsePassPipeline(Manager,
                                          ("module(" + Pipeline + ")").str()))
    return E;
  Manager.run(M, Modules);

  if (!Context.Errors.empty())
    return make_error<DiagnosticError>(Context.Errors);
  if (!Context.Fault.empty())
    return make_error<InternalError>(Context.Fault);
  return Error::success();
}
