//===- Check.cpp - jvm2spirv check ----------------------------------------===//

#include "Check.h"
#include "ClassNames.h"
#include "FindKernels.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/Shape/DeclaredShape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace jvm2spirv;
namespace fs = llvm::sys::fs;

static constexpr size_t MaxStandIns = 32;

namespace {

class Checker {
public:
  Checker(const Invocation &Settings, raw_ostream &OS)
      : Settings(Settings), OS(OS) {}

  /// Notes the classes at or under \p Path.
  void collect(StringRef Path);
  Expected<bool> run();

private:
  Error collectFile(StringRef Path);
  Error collectFolder(StringRef Path);
  void checkClass(ClassPath &, StringRef Class);
  void checkKernel(ClassPath &, const FoundKernel &);
  void checkOnEachClass(ClassPath &, const FoundKernel &);
  std::vector<std::string> subclassesOf(ClassPath &, StringRef Base);
  std::vector<std::string> standInsFor(ClassPath &, const UnboundClassError &);
  void printIndented(Error);
  void noteUnreadable(Error);

  const Invocation &Settings;
  raw_ostream &OS;
  std::set<std::string> Subjects;
  std::vector<std::string> Entries;
  std::set<std::string> MissingSupertypes;
  unsigned Compiled = 0, Refused = 0, Unchecked = 0, Unreadable = 0;
};

} // namespace

void Checker::noteUnreadable(Error E) {
  if (E) {
    ++Unreadable;
    report(std::move(E), OS);
  }
}

void Checker::printIndented(Error E) {
  std::string Text;
  raw_string_ostream Stream(Text);
  report(std::move(E), Stream);
  for (StringRef Line : split(StringRef(Text).rtrim('\n'), '\n'))
    OS << "  " << Line << '\n';
}

Error Checker::collectFile(StringRef Path) {
  if (isClassFile(Path)) {
    if (sys::path::stem(Path) == "module-info")
      return Error::success();
    Expected<LooseClass> Class = readLooseClass(Path);
    if (!Class)
      return Class.takeError();
    Subjects.insert(Class->Name);
    if (!is_contained(Entries, Class->Root))
      Entries.push_back(Class->Root);
    return Error::success();
  }
  // The first source is the jar itself, and the rest what it refers to.
  auto Sources = openClassPath(Path.str(), Settings.Home.release());
  if (!Sources)
    return Sources.takeError();
  if (Sources->empty())
    return createStringError("there is no folder or jar " + Path);
  auto Names = Sources->front()->list();
  if (!Names)
    return Names.takeError();
  erase(*Names, "module-info");
  Subjects.insert(Names->begin(), Names->end());
  Entries.push_back(Path.str());
  return Error::success();
}

/// The folder need not be a class-path entry: it may hold several, or jars.
Error Checker::collectFolder(StringRef Path) {
  std::error_code Code;
  std::set<std::string> Files;
  for (fs::recursive_directory_iterator
           I(Path, Code, /*follow_symlinks=*/false),
       End;
       I != End && !Code; I.increment(Code))
    if (isClassFile(I->path()) || StringRef(I->path()).ends_with(".jar"))
      Files.insert(I->path());
  for (const std::string &File : Files)
    if (fs::is_regular_file(File))
      noteUnreadable(collectFile(File));
  return Code ? createFileError(Path, Code) : Error::success();
}

void Checker::collect(StringRef Path) {
  if (sys::path::filename(Path) == "*" && !fs::exists(Path))
    return collect(Path.drop_back().str() + ".");
  noteUnreadable(fs::is_directory(Path) ? collectFolder(Path)
                                        : collectFile(Path));
}

/// The concrete checked classes that extend a class of the program's own.
std::vector<std::string> Checker::subclassesOf(ClassPath &Classes,
                                               StringRef Base) {
  std::vector<std::string> Names;
  if (!Subjects.contains(Base.str()))
    return Names;
  for (const std::string &Subject : Subjects) {
    Expected<const ClassFile &> Class = Classes.load(Subject);
    if (!Class)
      consumeError(Class.takeError());
    else if (!Class->is(AccAbstract) && Classes.isSubtype(*Class, Base))
      Names.push_back(Subject);
  }
  return Names;
}

/// The values to try for a missing binding. An array may hold them all at once.
std::vector<std::string>
Checker::standInsFor(ClassPath &Classes, const UnboundClassError &Unbound) {
  std::vector<std::string> Names = subclassesOf(Classes, Unbound.Class);
  for (std::string &Name : Names)
    Name = binaryNameOfClass(Name);
  if (!Names.empty() && Unbound.Key == binaryNameOfClass(Unbound.Class))
    return {join(Names, ",")};
  return Names;
}

/// Compiles in rounds, so that each stand-in has been in its field once.
void Checker::checkKernel(ClassPath &Classes, const FoundKernel &Kernel) {
  std::map<std::string, std::vector<std::string>> StandIns;
  Invocation Trial = Settings;
  for (size_t Round = 0, Rounds = 1; Round < Rounds;) {
    for (const auto &[Key, Names] : StandIns)
      Trial.Bindings[Key] = Names[Round % Names.size()];
    Error E =
        Trial.compile(Classes, Kernel.Class, Kernel.Method, OutputKind::Binary)
            .takeError();
    if (!E) {
      ++Round;
      continue;
    }
    std::string Unknown;
    E = handleErrors(std::move(E), [&](const UnboundClassError &Unbound) {
      std::vector<std::string> Names = standInsFor(Classes, Unbound);
      // Only a StructArray has erased elements at a captured variable itself.
      if (StringRef Key = Unbound.Key;
          Key.ends_with("[]") && !Key.contains('.'))
        if (StringRef Element = findElementClass(Classes, Kernel);
            !Element.empty())
          Names = {binaryNameOfClass(Element)};
      // A class that holds its own kind would make the paths endless.
      if (Names.empty() || StandIns.size() == MaxStandIns ||
          Trial.Bindings.contains(Unbound.Key)) {
        Unknown = Unbound.message();
        return;
      }
      Rounds = std::max(Rounds, Round + Names.size());
      StandIns[Unbound.Key] = std::move(Names);
    });
    if (E) {
      ++Refused;
      OS << Kernel.Label << ": does not compile\n";
      printIndented(std::move(E));
      for (const auto &[Key, Names] : StandIns)
        OS << "  note: with --bind " << Key << '=' << Trial.Bindings[Key]
           << '\n';
      return;
    }
    if (!Unknown.empty()) {
      ++Unchecked;
      OS << Kernel.Label << ": is not checked\n  " << Unknown << '\n';
      return;
    }
  }
  ++Compiled;
  OS << Kernel.Label << ": compiles\n";
}

/// A lambda that uses the `this` of an abstract class is a kernel for each
/// subclass.
void Checker::checkOnEachClass(ClassPath &Classes, const FoundKernel &Kernel) {
  Expected<const ClassFile &> Class = Classes.load(Kernel.Class);
  if (errorToBool(Class.takeError()) || !Kernel.MayBeSubclass ||
      !Class->is(AccAbstract))
    return checkKernel(Classes, Kernel);
  StringRef Name = StringRef(Kernel.Method).split('(').first;
  const MethodInfo *Method =
      Class->findMethod(Name, StringRef(Kernel.Method).drop_front(Name.size()));
  // A class does not inherit the private methods of an interface.
  std::vector<std::string> Subclasses;
  if (!Method || !Method->is(AccPrivate) || !Class->is(AccInterface))
    Subclasses = subclassesOf(Classes, Kernel.Class);
  if (Subclasses.empty()) {
    ++Unchecked;
    OS << Kernel.Label << ": is not checked\n  it runs on an object of "
       << binaryNameOfClass(Kernel.Class) << ", which is abstract\n";
  }
  for (const std::string &Subclass : Subclasses)
    checkKernel(Classes,
                {Subclass, Kernel.Method,
                 Kernel.Label + ", on " + binaryNameOfClass(Subclass)});
}

void Checker::checkClass(ClassPath &Classes, StringRef Class) {
  auto Kernels = findKernels(Classes, Class);
  if (!Kernels) {
    // Libraries often extend classes of dependencies that are optional.
    noteUnreadable(handleErrors(
        Kernels.takeError(), [&](const MissingClassError &Missing) {
          if (MissingSupertypes.insert(Missing.Class).second)
            OS << "jvm2spirv: warning: " << Missing.message()
               << ", which is not checked\n";
        }));
    return;
  }
  for (const FoundKernel &Kernel : *Kernels) {
    checkOnEachClass(Classes, Kernel);
    OS.flush();
  }
}

Expected<bool> Checker::run() {
  append_range(Entries, Settings.ClassPathEntries);
  Expected<ClassPath> Classes = Settings.Home.classPath(Entries);
  if (!Classes)
    return Classes.takeError();
  for (const std::string &Class : Subjects)
    checkClass(*Classes, Class);

  OS << "kernels: " << Compiled + Refused + Unchecked << " found, " << Compiled
     << " compile, " << Refused << " do not";
  if (Unchecked)
    OS << ", " << Unchecked << " not checked";
  if (Unreadable)
    OS << "; unreadable inputs: " << Unreadable;
  OS << '\n';
  return !Refused && !Unreadable;
}

Expected<bool> jvm2spirv::checkKernels(const Invocation &Settings,
                                       ArrayRef<std::string> Paths,
                                       raw_ostream &OS) {
  Checker Check(Settings, OS);
  for (const std::string &Path : Paths)
    Check.collect(Path);
  return Check.run();
}
