//===- Main.cpp - Runs passes on one file of kernel IR --------------------===//
//
// A tool for tests. It stays in the build folder, and finds its tools there.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Target/Target.h"
#include "jvm2spirv/Transforms/PassRunner.h"
#include "jvm2spirv/Transforms/Pipeline.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

enum class Emission : uint8_t { IR, Text, Binary };

struct Flags {
  Flags() { cl::HideUnrelatedOptions(Ours); }

  /// A flag in our category, with its description and any other modifiers.
  template <typename T> struct Flag : cl::opt<T> {
    template <typename... Modifiers>
    Flag(Flags *Owner, StringRef Name, const char *Description,
         const Modifiers &...More)
        : cl::opt<T>(Name, cl::desc(Description), cl::cat(Owner->Ours),
                     More...) {}
  };

  cl::OptionCategory Ours{"jvm2spirv-opt options"};
  cl::opt<std::string> Input{cl::Positional, cl::desc("<file.ll>"),
                             cl::init("-"), cl::cat(Ours)};
  Flag<std::string> Output{this, "o", "Output file", cl::init("-")};
  Flag<std::string> Passes{this, "passes", "Passes to run, as for opt"};
  Flag<bool> List{this, "list-passes", "Print the names of our passes"};
  Flag<unsigned> Level{this, "O", "Then run the whole pipeline at this level",
                       cl::Prefix, cl::init(3)};
  Flag<Emission> Emit{
      this, "emit", "What to write", cl::init(Emission::IR),
      cl::values(clEnumValN(Emission::IR, "llvm", "LLVM IR"),
                 clEnumValN(Emission::Text, "text", "SPIR-V or PTX, as text"),
                 clEnumValN(Emission::Binary, "binary", "SPIR-V or PTX"))};
  Flag<bool> Remarks{this, "remarks", "Print remarks to standard error"};
  Flag<bool> FastMath{this, "fast-math", "The whole kernel uses fast math"};
  Flag<bool> PTX{this, "ptx", "The device takes PTX"};
  Flag<bool> CPU{this, "cpu", "The device is a CPU"};
  Flag<bool> NoDoubles{this, "no-doubles", "The device has no doubles"};
  Flag<bool> NoLongAtomics{this, "no-long-atomics",
                           "The device has no 64-bit atomics"};
  Flag<bool> SubGroups{this, "sub-groups", "The device has sub-groups"};
  Flag<unsigned> Lanes{this, "float-lanes", "A CPU's float vector width",
                       cl::init(1)};
  Flag<unsigned> Capability{this, "compute-capability", "For PTX: 90 is sm_90",
                            cl::init(90)};
  Flag<std::string> Translator{this, "translator", "Path of llvm-spirv",
                               cl::init(NATIVE_DIR "/llvm-spirv")};
  Flag<std::string> LibDevice{this, "libdevice", "Path of libdevice",
                              cl::init(NATIVE_DIR "/libdevice.10.bc")};
  Flag<unsigned> Timeout{this, "tool-timeout", "Seconds that a tool may take",
                         cl::init(ToolPaths().TimeoutSeconds)};
};

} // namespace

static CompileOptions getOptions(const Flags &Given) {
  return {
      .Device = {.Format = Given.PTX ? BinaryFormat::PTX : BinaryFormat::SPIRV,
                 .IsCPU = Given.CPU,
                 .HasDoubles = !Given.NoDoubles,
                 .HasLongAtomics = !Given.NoLongAtomics,
                 .HasSubGroups = Given.SubGroups,
                 .FloatLanes = Given.Lanes,
                 .ComputeCapability = Given.Capability},
      .Tools = {Given.Translator, NATIVE_DIR "/spirv-val",
                NATIVE_DIR "/spirv-dis", Given.LibDevice, Given.Timeout},
      .OptLevel = Given.Level,
      .FastMath = Given.FastMath};
}

static Expected<std::string> process(Module &M, const Flags &Given) {
  CompileOptions Options = getOptions(Given);
  PassContext Context{Options};
  if (!Given.Passes.empty())
    if (Error E = runPasses(M, Given.Passes, Context, getTargetPasses()))
      return E;
  if (Given.Level.getNumOccurrences())
    if (Error E = optimise(M, Options, Context.Remarks))
      return E;
  if (Given.Remarks)
    for (const Diagnostic &Remark : Context.Remarks)
      Remark.print(errs(), "remark");
  if (verifyModule(M, &errs()))
    return createStringError("the IR is not valid");
  if (Given.Emit != Emission::IR)
    return emit(M, Options, Given.Emit == Emission::Text);
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  Flags Given;
  cl::ParseCommandLineOptions(Count, Arguments, "runs passes on kernel IR\n");
  if (Given.List) {
    for (const NamedPass &Pass :
         concat<const NamedPass>(getTransformPasses(), getTargetPasses()))
      outs() << Pass.Name << '\n';
    return 0;
  }

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Given.Input, Problem, Context);
  if (!M) {
    Problem.print("jvm2spirv-opt", errs());
    return 1;
  }
  ExitOnError OrExit;
  std::string Result = OrExit(process(*M, Given));
  OrExit(writeToOutput(Given.Output, [&](raw_ostream &OS) {
    OS << Result;
    return Error::success();
  }));
  return 0;
}
