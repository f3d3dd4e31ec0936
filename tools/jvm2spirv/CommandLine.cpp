//===- CommandLine.cpp - The flags of the command -------------------------===//

#include "CommandLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

enum class Emit : uint8_t { SPIRV, SPIRVText, LLVM, RawLLVM, PTX, Interface };
enum class DeviceKind : uint8_t { GPU, CPU, NVIDIA };
enum class Level : uint8_t { O0, O1, O2, O3 };

cl::SubCommand CheckCommand("check", "Say for every kernel in folders or jars "
                                     "that it compiles, or why not");
cl::SubCommand DevicesCommand("devices",
                              "List the OpenCL platforms and devices");
cl::SubCommandGroup Compiling = {&cl::SubCommand::getTopLevel(), &CheckCommand};
cl::OptionCategory Input("Input"), Code("Code"), Results("Output");

cl::opt<std::string> KernelName(cl::Positional, cl::desc("CLASS[::METHOD]"),
                                cl::cat(Input));
cl::list<std::string> CheckPaths(cl::Positional, cl::desc("PATH..."),
                                 cl::sub(CheckCommand), cl::cat(Input));

cl::list<std::string> ClassPaths(
    "cp", cl::value_desc("path"),
    cl::desc(
        "Folders, jars and dir/*, as for java (default: $CLASSPATH, or .)"),
    cl::sub(Compiling), cl::cat(Input));
cl::alias ClassPathAlias("class-path", cl::desc("The same as -cp"),
                         cl::aliasopt(ClassPaths));
cl::alias ClasspathAlias("classpath", cl::desc("The same as -cp"),
                         cl::aliasopt(ClassPaths));
cl::list<std::string> ModulePaths("module-path", cl::value_desc("path"),
                                  cl::desc("Modules, and folders of modules"),
                                  cl::sub(Compiling), cl::cat(Input));
cl::alias ModulePathAlias("p", cl::desc("The same as --module-path"),
                          cl::aliasopt(ModulePaths));
cl::opt<std::string> JDK(
    "jdk", cl::value_desc("folder"),
    cl::desc("The JDK whose classes to read (default: $JAVA_HOME, or java's)"),
    cl::sub(Compiling), cl::cat(Input));
cl::list<std::string> Bindings(
    "bind", cl::value_desc("field.path=CLASS"),
    cl::desc("The class behind a field whose declared type is not enough"),
    cl::sub(Compiling), cl::cat(Input));

cl::opt<Level>
    OptLevel(cl::desc("Optimisation level:"), cl::init(Level::O3),
             cl::values(clEnumValN(Level::O0, "O0", "Only what a device needs"),
                        clEnumValN(Level::O1, "O1", "Quick clean-ups"),
                        clEnumValN(Level::O2, "O2", "Most optimisations"),
                        clEnumValN(Level::O3, "O3", "All of them (default)")),
             cl::sub(Compiling), cl::cat(Code));
cl::opt<bool>
    FastMath("fast-math",
             cl::desc("Allow floating-point results that differ from Java's"),
             cl::sub(Compiling), cl::cat(Code));
cl::opt<bool>
    NoChecks("no-checks",
             cl::desc("Leave out the checks of indices, nulls and casts"),
             cl::sub(Compiling), cl::cat(Code));
cl::opt<DeviceKind> Device(
    "device", cl::desc("The kind of device to compile for"),
    cl::init(DeviceKind::GPU),
    cl::values(
        clEnumValN(DeviceKind::GPU, "gpu", "A GPU that takes SPIR-V (default)"),
        clEnumValN(DeviceKind::CPU, "cpu", "A CPU that takes SPIR-V"),
        clEnumValN(DeviceKind::NVIDIA, "nvidia", "A GPU that takes PTX")),
    cl::sub(Compiling), cl::cat(Code));
cl::opt<unsigned>
    Lanes("lanes", cl::init(8), cl::value_desc("n"),
          cl::desc("The floats in one of a CPU's vectors (default: 8)"),
          cl::sub(Compiling), cl::cat(Code));
cl::opt<unsigned> ComputeCapability(
    "sm", cl::init(DeviceTraits().ComputeCapability), cl::value_desc("n"),
    cl::desc("An NVIDIA GPU's compute capability (default: 90)"),
    cl::sub(Compiling), cl::cat(Code));
cl::opt<bool> NoDoubles("no-doubles",
                        cl::desc("The device has no double precision"),
                        cl::sub(Compiling), cl::cat(Code));
cl::opt<bool> NoLongAtomics("no-long-atomics",
                            cl::desc("The device has no 64-bit atomics"),
                            cl::sub(Compiling), cl::cat(Code));
cl::opt<bool> SubGroups("sub-groups",
                        cl::desc("The SPIR-V device has sub-groups"),
                        cl::sub(Compiling), cl::cat(Code));

cl::opt<Emit> Emitted(
    "emit", cl::desc("What to write"),
    cl::values(
        clEnumValN(Emit::SPIRV, "spirv", "A validated SPIR-V binary (default)"),
        clEnumValN(Emit::SPIRVText, "spirv-text", "The same, disassembled"),
        clEnumValN(Emit::LLVM, "llvm", "Optimised LLVM IR"),
        clEnumValN(Emit::RawLLVM, "llvm-raw",
                   "LLVM IR as the frontend leaves it"),
        clEnumValN(Emit::PTX, "ptx", "PTX; implies --device=nvidia"),
        clEnumValN(Emit::Interface, "interface",
                   "The kernel's arguments, as JSON")),
    cl::cat(Results));
cl::opt<std::string>
    OutputPath("o", cl::value_desc("file"),
               cl::desc("Where to write; - is standard output, the default for "
                        "text. A binary goes to CLASS.spv"),
               cl::cat(Results));
cl::opt<std::string>
    InterfacePath("interface", cl::value_desc("file"),
                  cl::desc("Also write the interface's JSON there"),
                  cl::cat(Results));
cl::opt<bool>
    WantRemarks("remarks",
                cl::desc("Say which checks remain, and what is copied"),
                cl::cat(Results));

} // namespace

/// --emit=ptx and --device=nvidia each imply the other unless it is given.
static Error reconcileFlags() {
  if (Emitted == Emit::PTX && !Device.getNumOccurrences())
    Device = DeviceKind::NVIDIA;
  bool IsNVIDIA = Device == DeviceKind::NVIDIA;
  if (IsNVIDIA && !Emitted.getNumOccurrences())
    Emitted = Emit::PTX;
  bool WantsSPIRV = Emitted == Emit::SPIRV || Emitted == Emit::SPIRVText;
  if (IsNVIDIA ? WantsSPIRV : Emitted == Emit::PTX)
    return createStringError(
        "--device=nvidia takes PTX, and other devices SPIR-V: change --emit");
  if (!isPowerOf2_32(Lanes) || Lanes > 16)
    return createStringError("--lanes must be 1, 2, 4, 8 or 16");
  if (ComputeCapability < 50)
    return createStringError("--sm must be 50 or more");
  return Error::success();
}

static DeviceTraits deviceTraits() {
  bool IsNVIDIA = Device == DeviceKind::NVIDIA;
  DeviceTraits Traits;
  Traits.Format = IsNVIDIA ? BinaryFormat::PTX : BinaryFormat::SPIRV;
  Traits.IsCPU = Device == DeviceKind::CPU;
  Traits.HasDoubles = !NoDoubles;
  Traits.HasLongAtomics = !NoLongAtomics;
  Traits.HasSubGroups = SubGroups || IsNVIDIA;
  Traits.FloatLanes = Traits.IsCPU ? Lanes.getValue() : 1;
  Traits.ComputeCapability = ComputeCapability;
  return Traits;
}

static std::vector<std::string> classPathEntries() {
  std::vector<std::string> Paths = ClassPaths, Entries;
  if (Paths.empty() && ModulePaths.empty())
    Paths = {sys::Process::GetEnv("CLASSPATH").value_or(".")};
  for (StringRef Path : ModulePaths)
    for (StringRef Entry : split(Path, ':'))
      append_range(Entries, expandModulePath(Entry));
  for (StringRef Path : Paths)
    for (StringRef Entry : split(Path, ':'))
      Entries.push_back(Entry.str());
  return Entries;
}

static OutputKind outputKind() {
  switch (Emitted) {
  case Emit::SPIRV:
    return OutputKind::Binary;
  case Emit::SPIRVText:
  case Emit::PTX:
    return OutputKind::Assembly;
  case Emit::LLVM:
    return OutputKind::LLVM;
  case Emit::RawLLVM:
    return OutputKind::RawLLVM;
  case Emit::Interface:
    break;
  }
  return OutputKind::Interface;
}

static Error readSettings(const char *Argv0, Invocation &Settings) {
  if (Error E = Installation::find(Argv0, JDK).moveInto(Settings.Home))
    return E;
  Settings.ClassPathEntries = classPathEntries();
  for (StringRef Binding : Bindings) {
    auto [Path, Class] = Binding.split('=');
    if (Path.empty() || Class.empty())
      return createStringError("--bind takes field.path=CLASS, not '" +
                               Binding + "'");
    Settings.Bindings[Path] = Class;
  }
  Settings.Options.Device = deviceTraits();
  Settings.Options.Tools = Settings.Home.tools();
  Settings.Options.OptLevel = unsigned(OptLevel.getValue());
  Settings.Options.FastMath = FastMath;
  Settings.Options.Checks = !NoChecks;
  return Error::success();
}

Expected<CommandLine> CommandLine::parse(int Argc, char **Argv) {
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "jvm2spirv " JVM2SPIRV_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  for (cl::SubCommand *Sub : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions({&Input, &Code, &Results}, *Sub);
  cl::ParseCommandLineOptions(Argc, Argv,
                              "compiles a Java kernel to SPIR-V or PTX\n");
  if (DevicesCommand)
    return CommandLine{Command::Devices};
  if (CheckCommand ? CheckPaths.empty() : KernelName.empty())
    return createStringError(
        Twine(CheckCommand ? "no folder or jar" : "no class") +
        " is named; see jvm2spirv --help");
  if (Error E = reconcileFlags())
    return E;

  CommandLine Line;
  Line.Chosen = CheckCommand ? Command::Check : Command::Compile;
  Line.Inputs = CheckPaths;
  if (!CheckCommand)
    Line.Inputs = {KernelName};
  Line.Output = outputKind();
  Line.OutputFile = OutputPath;
  Line.InterfaceFile = InterfacePath;
  Line.Remarks = WantRemarks;
  if (Error E = readSettings(Argv[0], Line.Settings))
    return E;
  return Line;
}
