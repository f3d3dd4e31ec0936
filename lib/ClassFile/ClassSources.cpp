//===- ClassSources.cpp - Folders, and class paths made of files ----------===//

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace jvm2spirv;
namespace fs = llvm::sys::fs;

/// The paths of a folder's entries, sorted.
static std::vector<std::string> childrenOf(StringRef Folder,
                                           std::error_code &Code) {
  std::vector<std::string> Paths;
  for (fs::directory_iterator I(Folder, Code), End; I != End && !Code;
       I.increment(Code))
    Paths.push_back(I->path());
  sort(Paths);
  return Paths;
}

/// Names come from untrusted class files, and must stay inside the folder.
static bool isRelativePath(StringRef Name) {
  return !Name.contains('\0') && none_of(split(Name, '/'), [](StringRef Part) {
    return Part.empty() || Part == "." || Part == "..";
  });
}

namespace {

class FolderSource : public ClassSource {
public:
  explicit FolderSource(StringRef Root) : Root(Root) {}

  Expected<std::optional<std::vector<uint8_t>>> read(StringRef Name) override {
    if (!isRelativePath(Name))
      return std::nullopt;
    std::string Path = (Root + "/" + Name + ".class").str();
    fs::file_status Status;
    std::error_code Code = fs::status(Path, Status);
    if (Code == std::errc::permission_denied)
      return createFileError(Path, Code);
    if (Code || !fs::is_regular_file(Status))
      return std::nullopt;
    if (Error E = checkClassSize(Status.getSize()))
      return createFileError(Path, std::move(E));
    auto File = MemoryBuffer::getFileAsStream(Path);
    if (!File)
      return createFileError(Path, File.getError());
    return arrayRefFromStringRef((*File)->getBuffer()).vec();
  }

  Expected<std::vector<std::string>> list() override {
    std::vector<std::string> Names;
    std::set<fs::UniqueID> Seen;
    if (Error E = listFolder(Root, "", Names, Seen))
      return E;
    return Names;
  }

private:
  /// \p Seen ends a cycle of symbolic links.
  static Error listFolder(StringRef Folder, const std::string &Package,
                          std::vector<std::string> &Names,
                          std::set<fs::UniqueID> &Seen) {
    fs::UniqueID ID;
    if (!fs::getUniqueID(Folder, ID) && !Seen.insert(ID).second)
      return Error::success();
    std::error_code Code;
    for (const std::string &Path : childrenOf(Folder, Code)) {
      StringRef Name = sys::path::filename(Path);
      if (fs::is_directory(Path)) {
        if (Error E = listFolder(Path, Package + Name.str() + "/", Names, Seen))
          return E;
      } else if (Name.consume_back(".class")) {
        Names.push_back(Package + Name.str());
      }
    }
    return Code ? createFileError(Folder, Code) : Error::success();
  }

  std::string Root;
};

} // namespace

std::unique_ptr<ClassSource> jvm2spirv::openFolder(StringRef Path) {
  return std::make_unique<FolderSource>(Path);
}

static bool isJar(StringRef Path) {
  return Path.ends_with_insensitive(".jar") && fs::is_regular_file(Path);
}

/// The file that a URL in the manifest of \p Jar names.
static std::string resolveReference(StringRef Jar, StringRef URL) {
  URL.consume_front("file:");
  std::string Path;
  if (!URL.starts_with("/") && sys::path::has_parent_path(Jar))
    Path = sys::path::parent_path(Jar).str() + "/";
  for (size_t I = 0; I < URL.size(); ++I) {
    uint8_t Byte = URL[I];
    if (Byte == '%' && I + 2 < URL.size() &&
        tryGetHexFromNibbles(URL[I + 1], URL[I + 2], Byte))
      I += 2;
    Path += char(Byte);
  }
  return Path;
}

/// Adds the source at \p Path, and returns the entries that it stands for or
/// refers to.
static Expected<std::vector<std::string>>
openEntry(StringRef Path, unsigned Release, ClassSources &Sources) {
  std::vector<std::string> Next;
  if (fs::is_directory(Path)) {
    Sources.push_back(openFolder(Path));
  } else if (fs::is_regular_file(Path)) {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      return createFileError(Path, File.getError());
    if (Error E = openJar(std::move(*File), Release, &Next)
                      .moveInto(Sources.emplace_back()))
      return E;
    for (std::string &Reference : Next)
      Reference = resolveReference(Path, Reference);
  } else if (sys::path::filename(Path) == "*") {
    std::error_code Ignored;
    Next = childrenOf(Path.drop_back().str() + ".", Ignored);
    erase_if(Next, [](StringRef Child) { return !isJar(Child); });
  }
  return Next;
}

Expected<ClassSources> jvm2spirv::openClassPath(ArrayRef<std::string> Entries,
                                                unsigned Release) {
  ClassSources Sources;
  std::set<fs::UniqueID> Seen;
  std::vector<std::string> Waiting(Entries.rbegin(), Entries.rend());
  while (!Waiting.empty()) {
    std::string Path = Waiting.back().empty() ? "." : Waiting.back();
    Waiting.pop_back();
    fs::UniqueID ID;
    if (!fs::getUniqueID(Path, ID) && !Seen.insert(ID).second)
      continue;
    Expected<std::vector<std::string>> Next = openEntry(Path, Release, Sources);
    if (!Next)
      return Next.takeError();
    append_range(Waiting, reverse(*Next));
  }
  return Sources;
}

std::vector<std::string> jvm2spirv::expandModulePath(StringRef Entry) {
  auto IsModule = [](StringRef Path) {
    return isJar(Path) || Path.ends_with(".jmod") ||
           fs::exists(Path + "/module-info.class");
  };
  if (IsModule(Entry))
    return {Entry.str()};
  std::error_code Ignored;
  std::vector<std::string> Modules = childrenOf(Entry, Ignored);
  erase_if(Modules, [&](StringRef Child) { return !IsModule(Child); });
  return Modules;
}
