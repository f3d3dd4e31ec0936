//===- Main.cpp - The jvm2spirv command -----------------------------------===//

#include "Check.h"
#include "ClassNames.h"
#include "CommandLine.h"
#include "jvm2spirv/Runtime/Runtime.h"
#include "jvm2spirv/Shape/ShapeQuery.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/thread.h"

using namespace llvm;
using namespace jvm2spirv;

static Error write(StringRef Path, StringRef Bytes) {
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  if (!Failure) {
    (OS << Bytes).flush();
    Failure = OS.error();
    OS.clear_error();
  }
  if (Failure)
    return createStringError("cannot write " + Path + ": " + Failure.message());
  return Error::success();
}

static Error writeResults(const CommandLine &Line, const CompiledKernel &Kernel,
                          StringRef Class) {
  if (Line.Remarks)
    for (const Diagnostic &Remark : Kernel.Remarks)
      Remark.print(errs(), "remark");
  std::string JSON = formatv("{0:2}\n", toJSON(Kernel.Interface));
  if (!Line.InterfaceFile.empty())
    if (Error E = write(Line.InterfaceFile, JSON))
      return E;
  std::string Path = Line.OutputFile;
  if (Path.empty())
    Path = Line.Output == OutputKind::Binary
               ? Class.substr(Class.rfind('/') + 1).str() + ".spv"
               : "-";
  return write(Path, Line.Output == OutputKind::Interface ? JSON : Kernel.Code);
}

/// A mistyped entry of the class path is the likeliest cause of a missing
/// class.
static Error explainMissingClass(Error E, ArrayRef<std::string> Entries) {
  return handleErrors(std::move(E), [&](const MissingClassError &Missing) {
    std::string Message = Missing.message();
    for (StringRef Entry : Entries)
      if (!Entry.rtrim('*').empty() && !sys::fs::exists(Entry.rtrim('*')))
        Message += ("\n  note: " + Entry + " does not exist").str();
    return createStringError(Message);
  });
}

static void warnOfIdleBindings(const Invocation &Settings, ClassPath &Classes,
                               const Reach &Reached) {
  std::vector<std::string> Paths = {""};
  for (const Step &S : drop_begin(Reached.Steps))
    Paths.push_back(
        getStepPath(S, S.Parent == NoObject ? "" : Paths[S.Parent]));
  for (StringRef Key : Settings.Bindings.keys())
    if (!is_contained(Paths, Key.rtrim("[]")) &&
        errorToBool(findClass(Classes, Key).takeError()))
      errs() << "jvm2spirv: warning: --bind " << Key
             << " names neither a class nor a field that the kernel reads\n";
}

static Error compileKernel(const CommandLine &Line) {
  const Invocation &Settings = Line.Settings;
  auto [Spelling, Method] = StringRef(Line.Inputs.front()).split("::");
  std::vector<std::string> Entries = Settings.ClassPathEntries;
  LooseClass Loose;
  if (isClassFile(Spelling)) {
    if (Error E = readLooseClass(Spelling).moveInto(Loose))
      return E;
    Entries.insert(Entries.begin(), Loose.Root);
    Spelling = Loose.Name;
  }
  Expected<ClassPath> Classes = Settings.Home.classPath(Entries);
  if (!Classes)
    return Classes.takeError();
  Expected<std::string> Class = findClass(*Classes, Spelling);
  if (!Class)
    return explainMissingClass(Class.takeError(), Entries);
  Expected<CompiledKernel> Kernel = Settings.compile(
      *Classes, *Class, Method.empty() ? "run" : Method, Line.Output);
  if (!Kernel)
    return Kernel.takeError();
  warnOfIdleBindings(Settings, *Classes, Kernel->Interface.Reached);
  return writeResults(Line, *Kernel, *Class);
}

static Error listDevices() {
  Runtime OpenCL;
  OpenCL.describe(outs());
  outs().flush();
  return errorToBool(OpenCL.best().takeError())
             ? createStringError("no OpenCL device is usable")
             : Error::success();
}

/// False where a failure has been reported already.
static Expected<bool> run(int Argc, char **Argv) {
  Expected<CommandLine> Line = CommandLine::parse(Argc, Argv);
  if (!Line)
    return Line.takeError();
  if (Line->Chosen == CommandLine::Command::Check)
    return checkKernels(Line->Settings, Line->Inputs, outs());
  if (Error E = Line->Chosen == CommandLine::Command::Devices
                    ? listDevices()
                    : compileKernel(*Line))
    return E;
  return true;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg("This is a bug in jvm2spirv. Please report it with the "
                  "command line and the class files.\n");
  // Some of LLVM's analyses recurse as deeply as the kernel is long.
  constexpr std::optional<unsigned> StackBytes = 64 << 20;
  bool Succeeded = false;
  llvm::thread(StackBytes, [&] {
    report(run(Argc, Argv).moveInto(Succeeded), errs());
  }).join();
  return Succeeded ? 0 : 1;
}
