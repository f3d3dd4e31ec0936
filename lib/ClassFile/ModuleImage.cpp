//===- ModuleImage.cpp - The classes of a JDK -----------------------------===//
//
// lib/modules holds a header, a perfect hash table over the resources' names,
// their locations, a table of strings, and then the resources. A class is
// /MODULE/NAME.class, and /packages/PACKAGE lists the modules that have a
// package. The file is mapped, and only the classes that are asked for are
// read.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/ClassFile/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr uint32_t ImageMagic = 0xcafedada, ImageMajorVersion = 1;
static constexpr uint32_t HashPrime = 0x01000193;
static constexpr uint64_t HeaderSize = 28, PackedHeaderSize = 29;

/// The image is in its machine's byte order. A word outside \p Bytes is 0.
static uint32_t wordAt(StringRef Bytes, uint64_t Index) {
  uint64_t At = Index * 4;
  return DataExtractor(Bytes, sys::IsLittleEndianHost, 0).getU32(&At);
}

static uint32_t hashName(StringRef Name, uint32_t Seed) {
  for (uint8_t Byte : Name.bytes())
    Seed = Seed * HashPrime ^ Byte;
  return Seed & INT32_MAX;
}

namespace {

struct Location {
  StringRef Module, Parent, Base, Extension;
  uint64_t Offset = 0, PackedSize = 0, Size = 0;

  std::string className() const {
    return (Parent + (Parent.empty() ? "" : "/") + Base).str();
  }
  std::string path() const {
    return ("/" + Module + "/" + className() + (Extension.empty() ? "" : ".") +
            Extension)
        .str();
  }
};

class ModuleImage : public ClassSource {
public:
  ModuleImage(std::unique_ptr<MemoryBuffer> File, StringRef Listed)
      : File(std::move(File)), Listed(Listed) {}

  Error open();
  Expected<std::optional<std::vector<uint8_t>>> read(StringRef Name) override;
  Expected<std::vector<std::string>> list() override;

private:
  StringRef stringAt(uint64_t Offset) const {
    return Strings.substr(Offset).split('\0').first;
  }
  Location locationAt(uint32_t Index) const;
  std::optional<Location> find(const std::string &Path) const;
  Expected<std::vector<uint8_t>> contents(const Location &) const;
  Error fail(const Twine &Reason) const {
    return createFileError(File->getBufferIdentifier(),
                           createStringError(Reason));
  }

  std::unique_ptr<MemoryBuffer> File;
  std::string Listed;
  uint32_t Slots = 0;
  StringRef Redirects, Offsets, Locations, Strings, Resources;
};

} // namespace

Error ModuleImage::open() {
  StringRef Bytes = File->getBuffer();
  if (wordAt(Bytes, 0) != ImageMagic ||
      wordAt(Bytes, 1) >> 16 != ImageMajorVersion)
    return fail("not a module image of a known version");
  Slots = wordAt(Bytes, 4);
  DataExtractor Data(Bytes, sys::IsLittleEndianHost, 0);
  DataExtractor::Cursor C(HeaderSize);
  Redirects = Data.getBytes(C, uint64_t(Slots) * 4);
  Offsets = Data.getBytes(C, uint64_t(Slots) * 4);
  Locations = Data.getBytes(C, wordAt(Bytes, 5));
  Strings = Data.getBytes(C, wordAt(Bytes, 6));
  Resources = Bytes.substr(C.tell());
  if (errorToBool(C.takeError()) || !Slots)
    return fail("the module image is truncated");
  return Error::success();
}

/// A location is a list of attributes: a byte with the kind and the length of
/// the value, then the value with its high byte first. Kind 0 ends the list.
Location ModuleImage::locationAt(uint32_t Index) const {
  uint64_t Values[8] = {};
  StringRef Rest = Locations.substr(wordAt(Offsets, Index));
  while (!Rest.empty()) {
    unsigned Kind = uint8_t(Rest[0]) >> 3, Length = (Rest[0] & 7) + 1;
    if (!Kind || Kind >= std::size(Values))
      break;
    for (uint8_t Byte : Rest.substr(1, Length).bytes())
      Values[Kind] = Values[Kind] << 8 | Byte;
    Rest = Rest.substr(1 + Length);
  }
  return {stringAt(Values[1]),
          stringAt(Values[2]),
          stringAt(Values[3]),
          stringAt(Values[4]),
          Values[5],
          Values[6],
          Values[7]};
}

std::optional<Location> ModuleImage::find(const std::string &Path) const {
  auto Redirect = int32_t(wordAt(Redirects, hashName(Path, HashPrime) % Slots));
  if (!Redirect)
    return std::nullopt;
  Location Found =
      locationAt(Redirect < 0 ? ~Redirect : hashName(Path, Redirect) % Slots);
  return Found.path() == Path ? std::optional(Found) : std::nullopt;
}

Expected<std::vector<uint8_t>> ModuleImage::contents(const Location &L) const {
  if (Error E = checkClassSize(L.Size))
    return E;
  uint64_t Size = L.PackedSize ? L.PackedSize : L.Size;
  StringRef Bytes = Resources.substr(L.Offset, Size);
  if (Bytes.size() != Size)
    return fail("the module image is truncated");
  if (!L.PackedSize)
    return arrayRefFromStringRef(Bytes).vec();
  StringRef Method = stringAt(wordAt(Bytes, 5));
  if (Method != "zip" || !compression::zlib::isAvailable())
    return fail("cannot read an image that jlink compressed with " + Method);
  SmallVector<uint8_t, 0> Out;
  if (Error E = compression::zlib::decompress(
          arrayRefFromStringRef(Bytes.substr(PackedHeaderSize)), Out, L.Size))
    return fail(toString(std::move(E)));
  return ArrayRef(Out).vec();
}

Expected<std::optional<std::vector<uint8_t>>>
ModuleImage::read(StringRef Name) {
  std::optional<Location> Package =
      find("/packages/" + binaryNameOfClass(Name.rsplit('/').first));
  if (!Package)
    return std::nullopt;
  // Two words for each module: flags, and its name.
  StringRef Modules = Resources.substr(Package->Offset, Package->Size);
  for (uint64_t I = 1; I < Modules.size() / 4; I += 2)
    if (std::optional<Location> Class = find(
            ("/" + stringAt(wordAt(Modules, I)) + "/" + Name + ".class").str()))
      return contents(*Class);
  return std::nullopt;
}

Expected<std::vector<std::string>> ModuleImage::list() {
  std::vector<std::string> Names;
  for (uint32_t I = 0; I < Slots; ++I) {
    Location L = locationAt(I);
    if (L.Extension == "class" && !L.Parent.empty() &&
        (Listed.empty() || L.Module == Listed))
      Names.push_back(L.className());
  }
  sort(Names);
  return Names;
}

Expected<std::unique_ptr<ClassSource>>
jvm2spirv::openModuleImage(StringRef Home, StringRef Module) {
  std::string Path = (Home + "/lib/modules").str();
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  auto Image = std::make_unique<ModuleImage>(std::move(*File), Module);
  if (Error E = Image->open())
    return E;
  return Image;
}
