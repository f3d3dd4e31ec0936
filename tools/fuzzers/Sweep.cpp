//===- Sweep.cpp - Compiles the static methods of java.base ---------------===//
//
// Each must give valid SPIR-V or be refused with a reason. An internal error, a
// crash or a hang is a failure. Each is compiled in a process of its own, so
// that one run finds them all.
//
//===----------------------------------------------------------------------===//

#include "BuildTree.h"
#include "llvm/Support/CommandLine.h"
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

static cl::opt<unsigned> Every("every", cl::init(1),
                               cl::desc("Take one method in so many"));
static cl::opt<unsigned> First("first",
                               cl::desc("The number of the first to take"));
static cl::opt<std::string> Prefix(cl::Positional,
                                   cl::desc("[start of the classes' names]"));

/// A child's exit status. LLVM's fatal errors give 1.
enum Outcome : uint8_t { Compiled, Failed, Refused };

static constexpr rlim_t MaxSeconds = 30;

static Outcome attempt(ClassPath &Classes, const MethodInfo &Method) {
  Outcome Result = Compiled;
  handleAllErrors(compileMethod(Classes, Method, OutputKind::Binary),
                  [&](const ErrorInfoBase &Info) {
                    Result = Info.isA<InternalError>() ? Failed : Refused;
                    if (Result == Failed)
                      errs() << Info.message() << '\n';
                  });
  return Result;
}

static Outcome attemptInChild(ClassPath &Classes, const MethodInfo &Method) {
  pid_t Child = fork();
  if (Child == 0) {
    rlimit Time = {MaxSeconds, MaxSeconds + 1};
    setrlimit(RLIMIT_CPU, &Time);
    _exit(attempt(Classes, Method));
  }
  int Status = 0;
  bool Ended = Child > 0 && waitpid(Child, &Status, 0) == Child;
  if (Ended && WIFEXITED(Status) &&
      is_contained({Compiled, Refused}, WEXITSTATUS(Status)))
    return Outcome(WEXITSTATUS(Status));
  errs() << "FAILED: " << Method.Owner->Name << "::" << Method.Name
         << Method.Descriptor;
  if (WIFSIGNALED(Status))
    errs() << ": " << strsignal(WTERMSIG(Status));
  errs() << '\n';
  return Failed;
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  ExitOnError Must("jvm2spirv-sweep: ");
  ClassPath Classes;
  appendLibraries(Classes);

  // All are loaded first, so that the children need not load them again.
  std::vector<const MethodInfo *> Methods;
  for (const std::string &Name :
       Must(Must(openModuleImage(BUILD_JDK, "java.base"))->list()))
    for (const MethodInfo &Method : Must(Classes.load(Name)).Methods)
      if (Method.is(AccStatic) && Method.Name != "<clinit>" &&
          Name.starts_with(Prefix))
        Methods.push_back(&Method);

  std::array<unsigned, 3> Counts = {};
  for (size_t I = First; I < Methods.size();
       I += std::max(1u, Every.getValue()))
    ++Counts[attemptInChild(Classes, *Methods[I])];
  outs() << "of " << Methods.size() << " methods: " << Counts[Compiled]
         << " compiled, " << Counts[Refused] << " refused, " << Counts[Failed]
         << " failed\n";
  return Counts[Failed] ? 1 : 0;
}
