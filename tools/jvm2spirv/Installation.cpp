//===- Installation.cpp - Finds our own files, and a JDK ------------------===//

#include "Installation.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace jvm2spirv;

/// The folder above the one that holds \p Program.
static std::string homeOf(StringRef Program) {
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

static bool isJDK(StringRef Home) {
  return !Home.empty() && sys::fs::exists(Home + "/lib/modules");
}

static Expected<std::string> findJDK(StringRef Named) {
  if (isJDK(Named))
    return Named.str();
  if (!Named.empty())
    return createStringError(Named + " is not a JDK: it has no lib/modules");

  SmallString<128> Java;
  if (ErrorOr<std::string> OnPath = sys::findProgramByName("java"))
    if (sys::fs::real_path(*OnPath, Java))
      Java.clear();
  for (const std::string &Home :
       {sys::Process::GetEnv("JAVA_HOME").value_or(""), homeOf(Java),
        std::string(JVM2SPIRV_BUILD_JDK),
        std::string("/usr/lib/jvm/default-java")})
    if (isJDK(Home))
      return Home;
  return createStringError(
      "cannot find a JDK, whose classes every kernel needs: pass --jdk=FOLDER, "
      "set JAVA_HOME or put java on PATH");
}

static Expected<unsigned> releaseOf(StringRef JDK) {
  auto Image = openModuleImage(JDK);
  if (!Image)
    return Image.takeError();
  ClassPath Classes;
  Classes.append(std::move(*Image));
  Expected<const ClassFile &> Object = Classes.load("java/lang/Object");
  if (!Object)
    return createStringError(
        "cannot use the JDK in " + JDK +
        "; name another with --jdk: " + toString(Object.takeError()));
  return releaseOfClassVersion(Object->MajorVersion);
}

Expected<Installation> Installation::find(const char *Argv0, StringRef JDK) {
  static char Anchor;
  Installation Found;
  Found.Folder =
      homeOf(sys::fs::getMainExecutable(Argv0, &Anchor)) + "/lib/jvm2spirv/";
  if (Error E = findJDK(JDK).moveInto(Found.JDK))
    return E;
  if (Error E = releaseOf(Found.JDK).moveInto(Found.Release))
    return E;
  return Found;
}

ToolPaths Installation::tools() const {
  return {.Translator = Folder + "llvm-spirv",
          .Validator = Folder + "spirv-val",
          .Disassembler = Folder + "spirv-dis",
          .LibDevice = Folder + "libdevice.10.bc"};
}

Expected<ClassPath>
Installation::classPath(ArrayRef<std::string> Entries) const {
  std::string Jar = Folder + "jvm2spirv.jar";
  if (!sys::fs::exists(Jar))
    return createStringError("the installation is incomplete: there is no " +
                             Jar);
  ClassPath Classes;
  auto Append = [&](ArrayRef<std::string> Paths) -> Error {
    Expected<ClassSources> Sources = openClassPath(Paths, Release);
    if (!Sources)
      return Sources.takeError();
    for (std::unique_ptr<ClassSource> &Source : *Sources)
      Classes.append(std::move(Source));
    return Error::success();
  };
  if (Error E = Append(Jar))
    return E;
  auto Image = openModuleImage(JDK);
  if (!Image)
    return Image.takeError();
  Classes.append(std::move(*Image));
  if (Error E = Append(Entries))
    return E;
  return Classes;
}
