//===- Sweep.cpp - Compiles the static methods of java.base ---------------===//
//
// Each must give valid SPIR-V or be refused with a reason. An internal error, a
// crash or a hang is a failure. A child process compiles them, and another goes
// on where it dies, so that one run finds them all. A kernel drops its result,
// and with it most of its code, so a method that gives a number is called from
// one that stores it.
//
//===----------------------------------------------------------------------===//

#include "BuildTree.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/Compiler/Compiler.h"
#include "jvm2spirv/Shape/DeclaredShape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include <sys/mman.h>
#include <sys/time.h>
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

enum Outcome : uint8_t { Compiled, Failed, Refused };

/// Of processor time, for one method.
static constexpr time_t MaxSeconds = 30;

/// What the children tell their parent, in shared memory.
struct Progress {
  size_t Next;
  std::array<unsigned, 3> Counts;
};

static std::string u16(size_t Value) { return {char(Value >> 8), char(Value)}; }
static std::string u32(size_t Value) { return u16(Value >> 16) + u16(Value); }
static std::string utf8(const std::string &Text) {
  return '\1' + u16(Text.size()) + Text;
}

/// The member of a family of opcodes, such as iload to aload, for a type.
static char typed(Opcode ForInt, char Type) {
  size_t Distance = StringRef("IJFDL").find(Type == '[' ? 'L' : Type);
  return char(uint8_t(ForInt) + (Distance == StringRef::npos ? 0 : Distance));
}

/// A class with `static void run(T[] out, ...) { out[0] = method(...); }`.
static std::string writeCaller(const MethodInfo &Method) {
  static unsigned Callers = 0;
  MethodDescriptor Types = splitMethodDescriptor(Method.Descriptor);
  std::string Result =
      StringRef("JFD").contains(Types.Result) ? Types.Result.str() : "I";
  std::string Code = {char(Opcode::Aload), 0, char(Opcode::Sipush), 0, 0};
  unsigned Slots = 1;
  for (StringRef Type : Types.Parameters) {
    Code += {typed(Opcode::Iload, Type[0]), char(Slots)};
    Slots += slotsOf(Type);
  }
  Code += char(Opcode::Invokestatic) + u16(10) +
          typed(Opcode::Iastore, Result[0]) + char(Opcode::Return);
  Code = u16(Slots + 3) + u16(Slots) + u32(Code.size()) + Code + u32(0);

  const std::vector<std::string> Pool = {
      utf8("Caller" + std::to_string(++Callers)),
      '\7' + u16(1),
      utf8("java/lang/Object"),
      '\7' + u16(3),
      utf8(Method.Owner->Name.str()),
      '\7' + u16(5),
      utf8(Method.Name.str()),
      utf8(Method.Descriptor.str()),
      '\14' + u16(7) + u16(8),
      (Method.Owner->is(AccInterface) ? '\13' : '\12') + u16(6) + u16(9),
      utf8("run"),
      utf8("([" + Result + join(Types.Parameters, "") + ")V"),
      utf8("Code")};
  std::string Run = u16(AccStatic) + u16(11) + u16(12) + u16(1) + u16(13) +
                    u32(Code.size()) + Code;
  return u32(0xCAFEBABE) + u32(61) + u16(std::size(Pool) + 1) + join(Pool, "") +
         u16(0) + u16(2) + u16(4) + u16(0) + u16(0) + u16(1) + Run + u16(0);
}

static const MethodInfo *entryFor(ClassPath &Classes,
                                  const MethodInfo &Method) {
  StringRef Result = splitMethodDescriptor(Method.Descriptor).Result;
  if (Result == "V" || isReference(Result))
    return &Method;
  ExitOnError Must;
  std::string Bytes = writeCaller(Method);
  return &Must(Classes.define(
                   Must(ClassFile::parse(arrayRefFromStringRef(Bytes)))))
              .Methods.front();
}

/// Compiles the method as a kernel, for declared types.
static Error compileMethod(ClassPath &Classes, const MethodInfo &Method) {
  CompileRequest Request;
  Request.Class = Method.Owner->Name;
  Request.Method = (Method.Name + Method.Descriptor).str();
  Request.Options.Tools.Translator = NATIVE_DIR "/llvm-spirv";
  Request.Options.Tools.Validator = NATIVE_DIR "/spirv-val";
  DeclaredShape Shapes(Classes, Request.Class);
  return compile(Request, Classes, Shapes).takeError();
}

static Outcome attempt(ClassPath &Classes, const MethodInfo &Method) {
  Outcome Result = Compiled;
  handleAllErrors(compileMethod(Classes, *entryFor(Classes, Method)),
                  [&](const ErrorInfoBase &Info) {
                    Result = Info.isA<InternalError>() ? Failed : Refused;
                    if (Result == Failed)
                      errs() << Info.message() << '\n';
                  });
  return Result;
}

static void record(Progress &Shared, const MethodInfo &Method, Outcome Result) {
  if (Result == Failed)
    errs() << "FAILED: " << Method.Owner->Name << "::" << Method.Name
           << Method.Descriptor << '\n';
  ++Shared.Counts[Result];
  Shared.Next += std::max(1u, Every.getValue());
}

static void sweepInChild(ClassPath &Classes,
                         ArrayRef<const MethodInfo *> Methods,
                         Progress &Shared) {
  pid_t Child = fork();
  if (Child == 0) {
    while (Shared.Next < Methods.size()) {
      itimerval Limit = {.it_value = {MaxSeconds}};
      setitimer(ITIMER_PROF, &Limit, nullptr);
      const MethodInfo &Method = *Methods[Shared.Next];
      record(Shared, Method, attempt(Classes, Method));
    }
    _exit(0);
  }
  int Status = 0;
  if (Child > 0 && waitpid(Child, &Status, 0) == Child && WIFSIGNALED(Status))
    errs() << strsignal(WTERMSIG(Status)) << '\n';
  if (Shared.Next < Methods.size())
    record(Shared, *Methods[Shared.Next], Failed);
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  ExitOnError Must("jvm2spirv-sweep: ");
  ClassPath Classes;
  for (auto &Source : openLibraries())
    Classes.append(std::move(Source));

  // All are loaded first, so that the children need not load them again.
  std::vector<const MethodInfo *> Methods;
  for (const std::string &Name :
       Must(Must(openModuleImage(BUILD_JDK, "java.base"))->list()))
    for (const MethodInfo &Method : Must(Classes.load(Name)).Methods)
      if (Method.is(AccStatic) && Method.Name != "<clinit>" &&
          Name.starts_with(Prefix))
        Methods.push_back(&Method);

  void *Page = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    Must(errorCodeToError(errnoAsErrorCode()));
  Progress &Shared = *new (Page) Progress{First};
  while (Shared.Next < Methods.size())
    sweepInChild(Classes, Methods, Shared);
  const auto &Counts = Shared.Counts;
  outs() << "of " << Methods.size() << " methods: " << Counts[Compiled]
         << " compiled, " << Counts[Refused] << " refused, " << Counts[Failed]
         << " failed\n";
  return Counts[Failed] ? 1 : 0;
}
