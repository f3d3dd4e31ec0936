//===- EmitSPIRV.cpp - Legalise, translate and validate -------------------===//

#include "../Emitters.h"
#include "ChildProcess.h"
#include "jvm2spirv/Transforms/PassRunner.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;

// Expansions may make odd widths and arithmetic on booleans, and widening may
// truncate to a boolean. Making loops reducible makes poison.
static constexpr StringLiteral Pipeline =
    "strip-hints,expand-constants,legalise-memory,"
    "function(form-multiply-adds,expand-float-intrinsics,"
    "expand-integer-intrinsics,expand-lane-operations,legalise-control-flow,"
    "remove-poison,dce,legalise-widths,legalise-booleans,guard-arithmetic,"
    "avoid-vectoriser),"
    "lower-to-opencl,globaldce,strip-dead-prototypes,check-translatable";

/// Runs one of the tools on \p Input. It gets what we made, so a refusal is our
/// bug, unless the tool is broken.
static Expected<std::string> runTool(const ToolPaths &Tools,
                                     const std::string &Path, StringRef Name,
                                     ArrayRef<std::string> Arguments,
                                     StringRef Input) {
  std::vector<std::string> Command = {Path.empty() ? Name.str() : Path};
  append_range(Command, Arguments);
  Expected<ChildResult> Result =
      runChild(Command, Input, std::chrono::seconds(Tools.TimeoutSeconds));
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return make_error<InternalError>(
        Command.front() +
        " failed: " + StringRef(Result->Errors).take_front(2000).trim());
  return std::move(Result->Output);
}

static Expected<std::string> translate(const Module &M,
                                       const CompileOptions &Options) {
  std::string Bitcode;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(M, Stream);
  std::vector<std::string> Arguments = {Options.Device.HasSubGroups
                                            ? "--spirv-max-version=1.3"
                                            : "--spirv-max-version=1.2",
                                        "--spirv-fp-contract=off", "-o", "-"};
  // Both CPU drivers take these, and vectorise better for them.
  if (Options.Device.IsCPU)
    Arguments.emplace_back("--spirv-ext=+SPV_KHR_no_integer_wrap_decoration");
  return runTool(Options.Tools, Options.Tools.Translator, "llvm-spirv",
                 Arguments, Bitcode);
}

Expected<std::string>
jvm2spirv::emitSPIRV(Module &M, const CompileOptions &Options, bool AsText) {
  PassContext Context{Options};
  if (Error E = runPasses(M, Pipeline, Context, getTargetPasses()))
    return E;
  Expected<std::string> Binary = translate(M, Options);
  if (!Binary)
    return Binary;
  const ToolPaths &Tools = Options.Tools;
  if (Error E = runTool(Tools, Tools.Validator, "spirv-val", {"-"}, *Binary)
                    .takeError())
    return E;
  if (!AsText)
    return Binary;
  return runTool(Tools, Tools.Disassembler, "spirv-dis", {"--no-color", "-"},
                 *Binary);
}
