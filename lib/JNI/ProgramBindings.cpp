//===- ProgramBindings.cpp - Compiling and building, for Java -------------===//

#include "CompileThread.h"
#include "JavaProgram.h"
#include "Process.h"
#include "jvm2spirv/ClassFile/ClassPath.h"
#include "jvm2spirv/Shape/ShapeSource.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {
class AskedClasses final : public ClassSource {
public:
  explicit AskedClasses(Oracle Ask) : Ask(Ask) {}
  Expected<std::optional<std::vector<uint8_t>>> read(StringRef Name) override {
    Expected<std::string> Bytes = Ask({Question::Kind::Class, Name.str()});
    if (!Bytes)
      return Bytes.takeError();
    if (Bytes->empty())
      return std::nullopt;
    return std::vector<uint8_t>(Bytes->begin(), Bytes->end());
  }

private:
  Oracle Ask;
};

class AskedShapes final : public ShapeSource {
public:
  explicit AskedShapes(Oracle Ask) : Ask(Ask) {}
  Expected<Shape> describe(const Reach &Reached) override {
    Expected<std::string> Text =
        Ask({Question::Kind::Shape, formatv("{0}", toJSON(Reached))});
    if (!Text)
      return Text.takeError();
    return json::parse<Shape>(*Text);
  }

private:
  Oracle Ask;
};
} // namespace

/// The Java exception stays pending, and is the one that the caller gets.
static Error javaFailure() {
  return createStringError("the JVM threw an exception");
}

static Expected<std::string> askJava(JNIEnv *Env, jobject Source,
                                     const Question &Asked) {
  if (Env->ExceptionCheck() || Env->PushLocalFrame(4) != JNI_OK)
    return javaFailure();
  bool IsClass = Asked.About == Question::Kind::Class;
  jmethodID Method = Env->GetMethodID(
      Env->GetObjectClass(Source), IsClass ? "classBytes" : "describe",
      IsClass ? "(Ljava/lang/String;)[B"
              : "(Ljava/lang/String;)Ljava/lang/String;");
  jstring Text = toJava(Env, Asked.Text);
  jobject Reply = Text ? Env->CallObjectMethod(Source, Method, Text) : nullptr;
  bool Threw = Env->ExceptionCheck();
  std::string Answer;
  if (!Threw && Reply && IsClass) {
    auto *Bytes = static_cast<jbyteArray>(Reply);
    Answer.resize(Env->GetArrayLength(Bytes));
    Env->GetByteArrayRegion(Bytes, 0, static_cast<jsize>(Answer.size()),
                            reinterpret_cast<jbyte *>(Answer.data()));
  } else if (!Threw) {
    Answer = toUTF8(Env, static_cast<jstring>(Reply));
  }
  Env->PopLocalFrame(nullptr);
  if (Threw)
    return javaFailure();
  return Answer;
}

static Expected<ToolPaths> unpackTools(JNIEnv *Env) {
  jclass Library = Env->FindClass(JVM2SPIRV_CLASS("NativeLibrary"));
  jmethodID Method = Library ? Env->GetStaticMethodID(Library, "toolFolder",
                                                      "()Ljava/lang/String;")
                             : nullptr;
  jobject Reply =
      Method ? Env->CallStaticObjectMethod(Library, Method) : nullptr;
  if (Env->ExceptionCheck())
    return javaFailure();
  std::string Folder = toUTF8(Env, static_cast<jstring>(Reply));
  return ToolPaths{Folder + "/llvm-spirv", Folder + "/spirv-val",
                   Folder + "/spirv-dis", Folder + "/libdevice.10.bc"};
}

static Expected<CompiledKernel> compileAnew(JNIEnv *Env, CompileRequest Request,
                                            Oracle Answer) {
  if (Error Failed = unpackTools(Env).moveInto(Request.Options.Tools))
    return Failed;
  return runOnCompileThread(
      [&](Oracle Ask) {
        ClassPath Classes;
        Classes.append(std::make_unique<AskedClasses>(Ask));
        AskedShapes Shapes(Ask);
        return compile(Request, Classes, Shapes);
      },
      Answer);
}

/// A driver's binary that it no longer takes is replaced.
static Expected<std::unique_ptr<Program>>
build(Device &Target, const CompiledKernel &Kernel, const KernelCache *Cache) {
  if (auto Binary = Cache ? Cache->findBinary(Kernel) : std::nullopt) {
    auto Built = Program::build(Target, Kernel.Interface,
                                Program::Form::DriverBinary, *Binary);
    if (Built)
      return Built;
    consumeError(Built.takeError());
  }
  auto Built = Program::build(Target, Kernel.Interface, Program::Form::Compiled,
                              Kernel.Code);
  if (Built && Cache) {
    std::string Binary =
        expectedToOptional((*Built)->driverBinary()).value_or("");
    if (!Binary.empty())
      Cache->storeBinary(Kernel, Binary);
  }
  return Built;
}

static Expected<JavaProgram> compileProgram(JNIEnv *Env, jobject Source,
                                            Device &Target,
                                            const CompileRequest &Request,
                                            KernelCache *Cache) {
  auto Ask = [&](const Question &Asked) { return askJava(Env, Source, Asked); };
  auto AskAndRecord = [&](const Question &Asked) {
    Expected<std::string> Answer = Ask(Asked);
    if (Answer && Cache)
      Cache->record(Asked, *Answer);
    return Answer;
  };
  std::optional<CompiledKernel> Kernel;
  JavaProgram Result;
  auto FindOrCompile = [&]() -> Error {
    if (Error Failed =
            Cache ? Cache->find(Ask).moveInto(Kernel) : Error::success())
      return Failed;
    Result.WasCached = Kernel.has_value();
    if (Kernel)
      return Error::success();
    if (Error Failed =
            compileAnew(Env, Request, AskAndRecord).moveInto(Kernel.emplace()))
      return Failed;
    if (Env->ExceptionCheck())
      return javaFailure();
    if (Cache)
      Cache->store(*Kernel);
    return Error::success();
  };
  if (Error Failed = Target.openDuring(FindOrCompile))
    return Failed;
  if (Error Failed = build(Target, *Kernel, Cache).moveInto(Result.Built))
    return Failed;
  return Result;
}

static jlong toHandle(JNIEnv *Env, jobject Owner, Expected<JavaProgram> Made) {
  if (Made)
    return Process::get().Objects.add(
        Env, Owner, std::make_shared<JavaProgram>(std::move(*Made)));
  throwError(Env, Made.takeError());
  return 0;
}

JVM2SPIRV_NATIVE(jlong, compile, jobject Owner, jint DeviceIndex, jstring Class,
                 jstring Method, jboolean FastMath, jboolean Checks,
                 jstring CacheFolder, jlong CacheBytes, jobject Source) {
  Process::Busy Compiling;
  Device &Target = Process::get().devices()[DeviceIndex];
  const DeviceInfo &Info = Target.info();
  CompileRequest Request{toUTF8(Env, Class), toUTF8(Env, Method)};
  Request.Options.Device = Info.Traits;
  Request.Options.FastMath = FastMath;
  Request.Options.Checks = Checks;
  std::optional<KernelCache> Cache;
  if (std::string Folder = toUTF8(Env, CacheFolder); !Folder.empty())
    Cache.emplace(FileStore(Folder, CacheBytes),
                  digestOf({Process::buildId(), Info.Name, Info.DriverVersion}),
                  Request);
  return toHandle(
      Env, Owner,
      compileProgram(Env, Source, Target, Request, Cache ? &*Cache : nullptr));
}

/// In the order of Program.Parameter.
static Argument describeParameter(jint Kind) {
  static constexpr ScalarType Scalars[] = {
      ScalarType::Byte, ScalarType::Short, ScalarType::Int,
      ScalarType::Long, ScalarType::Float, ScalarType::Double};
  enum : uint8_t { Read = std::size(Scalars), Overwrite, ReadWrite, Local };
  if (Kind < Read)
    return {.Type = Scalars[Kind]};
  return {.Kind = ArgumentKind::Array,
          .Type = ScalarType::Byte,
          .Space = Kind == Local ? AddressSpace::Local : AddressSpace::Global,
          .Reads = Kind != Overwrite,
          .Writes = Kind != Read};
}

JVM2SPIRV_NATIVE(jlong, buildSource, jobject Owner, jint DeviceIndex,
                 jstring Source, jstring Options, jstring Name,
                 jintArray Parameters) {
  Process::Busy Building;
  std::vector<jint> Kinds(Env->GetArrayLength(Parameters));
  Env->GetIntArrayRegion(Parameters, 0, static_cast<jsize>(Kinds.size()),
                         Kinds.data());
  KernelInterface Kernel;
  Kernel.ObservesGroup = true;
  Entry &Only = Kernel.Entries.emplace_back(Entry{toUTF8(Env, Name)});
  for (auto [Number, Kind] : enumerate(Kinds)) {
    Argument &A = Kernel.Arguments.emplace_back(describeParameter(Kind));
    A.Name = "p" + std::to_string(Number);
    if (A.Writes && !A.Reads)
      Only.Footprints.push_back({A.Name, LaunchExpr::constant(0),
                                 LaunchExpr::constant(INT64_MAX), true});
  }
  auto Built = Program::build(Process::get().devices()[DeviceIndex], Kernel,
                              Program::Form::Source, toUTF8(Env, Source),
                              toUTF8(Env, Options));
  if (!Built)
    return toHandle(Env, Owner, Built.takeError());
  return toHandle(Env, Owner, JavaProgram{std::move(*Built)});
}

JVM2SPIRV_NATIVE(jstring, interfaceJson, jlong Handle) {
  auto Found = Process::get().Objects.get<JavaProgram>(Env, Handle);
  if (!Found)
    return nullptr;
  return toJava(Env, formatv("{0}", toJSON(Found->Built->interface())).str());
}

JVM2SPIRV_NATIVE(jlongArray, queryProgram, jlong Handle) {
  auto Found = Process::get().Objects.get<JavaProgram>(Env, Handle);
  if (!Found)
    return nullptr;
  KernelLimits Limits = Found->Built->limits();
  const uint64_t Facts[] = {Limits.MaxGroupSize,
                            Limits.PreferredGroupMultiple,
                            Limits.LocalMemory,
                            Limits.PrivateMemory,
                            Found->Built->interface().Arguments.size(),
                            Found->WasCached};
  return toJava(Env, std::vector<int64_t>(std::begin(Facts), std::end(Facts)));
}
