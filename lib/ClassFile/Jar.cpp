//===- Jar.cpp - The classes of a jar -------------------------------------===//

#include "ZipArchive.h"
#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>

using namespace llvm;
using namespace jvm2spirv;

/// Where a fat jar or a war keeps its own classes/ and its lib/.
static constexpr StringRef FatFolders[] = {"BOOT-INF/", "WEB-INF/"};
static constexpr StringRef JmodMagic = "JM";
static constexpr unsigned FirstVersionedRelease = 9;

static Expected<std::vector<uint8_t>> unpackSmall(const ZipArchive &Archive,
                                                  const ZipEntry &Entry) {
  if (Error E = checkClassSize(Entry.Size))
    return createFileError(Entry.Name, std::move(E));
  return Archive.unpack(Entry);
}

/// The main section of the manifest, under keys in lower case.
static Expected<StringMap<std::string>>
readManifest(const ZipArchive &Archive) {
  StringMap<std::string> Attributes;
  const ZipEntry *Entry = Archive.find("META-INF/MANIFEST.MF");
  if (!Entry)
    return Attributes;
  Expected<std::vector<uint8_t>> Text = unpackSmall(Archive, *Entry);
  if (!Text)
    return Text.takeError();
  std::string *Value = nullptr;
  for (StringRef Line : split(toStringRef(*Text), '\n')) {
    Line.consume_back("\r");
    if (Line.empty())
      break;
    if (Value && Line.consume_front(" ")) {
      *Value += Line;
      continue;
    }
    auto [Key, Rest] = Line.split(':');
    Value = &Attributes[Key.lower()];
    *Value = Rest.ltrim();
  }
  return Attributes;
}

namespace {

/// One archive, or one folder of it, as a place to find classes.
struct Root {
  const ZipArchive *Archive;
  std::string Prefix;
};

class JarSource : public ClassSource {
public:
  JarSource(std::unique_ptr<MemoryBuffer> File, unsigned Release)
      : File(std::move(File)), Release(Release) {}

  Error open(std::vector<std::string> *References);
  Expected<std::optional<std::vector<uint8_t>>> read(StringRef Name) override;
  Expected<std::vector<std::string>> list() override;
  Error named(Error E) const {
    return createFileError(File->getBufferIdentifier(), std::move(E));
  }

private:
  Error addArchive(StringRef Bytes, std::vector<std::string> *References);
  Error addNested(const ZipArchive &Outer, const ZipEntry &);

  std::unique_ptr<MemoryBuffer> File;
  unsigned Release;
  std::deque<ZipArchive> Archives;
  std::vector<std::vector<uint8_t>> Unpacked;
  uint64_t NestedBytes = 0;
  std::vector<Root> Roots; ///< In the order of search.
};

} // namespace

Error JarSource::addArchive(StringRef Bytes,
                            std::vector<std::string> *References) {
  ZipArchive &Archive = Archives.emplace_back();
  if (Error E = ZipArchive::open(Bytes).moveInto(Archive))
    return E;
  Expected<StringMap<std::string>> Manifest = readManifest(Archive);
  if (!Manifest)
    return Manifest.takeError();
  if (StringRef((*Manifest)["multi-release"]).trim().equals_insensitive("true"))
    for (unsigned Version = Release; Version >= FirstVersionedRelease;
         --Version)
      Roots.push_back({&Archive, "META-INF/versions/" + utostr(Version) + "/"});
  Roots.push_back({&Archive, Bytes.starts_with(JmodMagic) ? "classes/" : ""});
  if (References)
    for (StringRef URL : split((*Manifest)["class-path"], ' '))
      if (!URL.empty())
        References->push_back(URL.str());
  return Error::success();
}

Error JarSource::addNested(const ZipArchive &Outer, const ZipEntry &Entry) {
  uint64_t Size = std::max(Entry.Size, Entry.PackedSize);
  if (Size > MaxNestedJarBytes - NestedBytes)
    return createStringError("the jars inside unpack to more than " +
                             Twine(MaxNestedJarBytes >> 20) +
                             " MiB, which is the limit");
  NestedBytes += Size;
  StringRef Bytes;
  if (Entry.isStored()) {
    if (Error E = Outer.packed(Entry).moveInto(Bytes))
      return E;
  } else {
    if (Error E = Outer.unpack(Entry).moveInto(Unpacked.emplace_back()))
      return E;
    Bytes = toStringRef(Unpacked.back());
  }
  return addArchive(Bytes, nullptr);
}

Error JarSource::open(std::vector<std::string> *References) {
  if (Error E = addArchive(File->getBuffer(), References))
    return E;
  const ZipArchive &Outer = Archives.front();
  for (StringRef Folder : FatFolders) {
    Roots.push_back({&Outer, Folder.str() + "classes/"});
    std::string Libraries = Folder.str() + "lib/";
    for (const ZipEntry &Entry : Outer.entries())
      if (Entry.Name.starts_with(Libraries) && Entry.Name.ends_with(".jar"))
        if (Error E = addNested(Outer, Entry))
          return createFileError(Entry.Name, std::move(E));
  }
  return Error::success();
}

Expected<std::optional<std::vector<uint8_t>>> JarSource::read(StringRef Name) {
  for (const auto &[Archive, Prefix] : Roots) {
    const ZipEntry *Entry = Archive->find(Prefix + Name.str() + ".class");
    if (!Entry)
      continue;
    Expected<std::vector<uint8_t>> Bytes = unpackSmall(*Archive, *Entry);
    if (!Bytes)
      return named(Bytes.takeError());
    return std::move(*Bytes);
  }
  return std::nullopt;
}

Expected<std::vector<std::string>> JarSource::list() {
  std::vector<std::string> Names;
  for (const auto &[Archive, Prefix] : Roots)
    for (const ZipEntry &Entry : Archive->entries()) {
      StringRef Name = Entry.Name;
      // Neither META-INF nor a fat jar's folder can be a Java package.
      if (Name.consume_front(Prefix) && Name.consume_back(".class") &&
          !Name.split('/').first.ends_with("-INF"))
        Names.push_back(Name.str());
    }
  sort(Names);
  Names.erase(std::unique(Names.begin(), Names.end()), Names.end());
  return Names;
}

Expected<std::unique_ptr<ClassSource>>
jvm2spirv::openJar(std::unique_ptr<MemoryBuffer> File, unsigned Release,
                   std::vector<std::string> *References) {
  auto Jar = std::make_unique<JarSource>(std::move(File), Release);
  if (Error E = Jar->open(References))
    return Jar->named(std::move(E));
  return Jar;
}
