//===- ZipArchive.cpp - Reads a zip file in memory ------------------------===//

#include "ZipArchive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"

#define ZLIB_CONST
#include <zlib.h>

using namespace llvm;
using namespace jvm2spirv;

static constexpr StringRef LocalMagic = "PK\3\4", EntryMagic = "PK\1\2",
                           EndMagic = "PK\5\6", End64Magic = "PK\6\6",
                           Locator64Magic = "PK\6\7";
static constexpr size_t EndSize = 22, End64Size = 56, Locator64Size = 20;
static constexpr uint16_t Zip64Field = 1, EncryptedFlag = 1, Deflated = 8;
/// Deflate cannot do better, so a larger claim is refused before allocating.
static constexpr uint64_t MaxDeflateRatio = 1032;

static Error corrupt(const Twine &Reason) {
  return createStringError("corrupt jar: " + Reason);
}

static DataExtractor littleEndian(StringRef Bytes) {
  return {Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0};
}

namespace {
struct Directory {
  StringRef Records;
  uint64_t Prefix; ///< The bytes in front of the archive.
};
} // namespace

/// The directory that the end record at \p End describes, if it is there.
static std::optional<Directory> directoryBefore(StringRef Bytes, uint64_t End) {
  DataExtractor Data = littleEndian(Bytes);
  uint64_t At = End + 12;
  uint64_t Size = Data.getU32(&At), Offset = Data.getU32(&At);
  if (End >= Locator64Size + End64Size &&
      Bytes.substr(End - Locator64Size).starts_with(Locator64Magic) &&
      Bytes.substr(End - Locator64Size - End64Size).starts_with(End64Magic)) {
    End -= Locator64Size + End64Size;
    At = End + 40;
    Size = Data.getU64(&At);
    Offset = Data.getU64(&At);
  }
  if (Size > End || Offset > End - Size)
    return std::nullopt;
  StringRef Records = Bytes.substr(End - Size, Size);
  if (Size ? !Records.starts_with(EntryMagic) : Offset != 0)
    return std::nullopt;
  return Directory{Records, End - Size - Offset};
}

static Expected<Directory> findDirectory(StringRef Bytes) {
  // The end record is followed by a comment, which may hold its magic too.
  for (size_t Back = EndSize;
       Back <= std::min(Bytes.size(), EndSize + UINT16_MAX); ++Back)
    if (Bytes.take_back(Back).starts_with(EndMagic))
      if (auto Found = directoryBefore(Bytes, Bytes.size() - Back))
        return *Found;
  return createStringError(
      "not a jar, or a truncated one: it has no zip directory");
}

/// Replaces the sizes and the offset that did not fit in 32 bits.
static void readZip64Field(StringRef Extra, ZipEntry &Entry) {
  DataExtractor Data = littleEndian(Extra);
  for (uint64_t At = 0; At + 4 <= Extra.size();) {
    uint16_t Kind = Data.getU16(&At), Length = Data.getU16(&At);
    if (Kind == Zip64Field) {
      for (uint64_t *Value :
           {&Entry.Size, &Entry.PackedSize, &Entry.HeaderOffset})
        if (*Value == UINT32_MAX)
          *Value = Data.getU64(&At);
      return;
    }
    At += Length;
  }
}

static Expected<ZipEntry> readEntry(DataExtractor Data, uint64_t &At) {
  DataExtractor::Cursor C(At);
  ZipEntry Entry;
  StringRef Magic = Data.getBytes(C, 4);
  Data.skip(C, 4); // Versions.
  Entry.Flags = Data.getU16(C);
  Entry.Method = Data.getU16(C);
  Data.skip(C, 4); // The time.
  Entry.Checksum = Data.getU32(C);
  Entry.PackedSize = Data.getU32(C);
  Entry.Size = Data.getU32(C);
  uint16_t NameSize = Data.getU16(C), ExtraSize = Data.getU16(C),
           CommentSize = Data.getU16(C);
  Data.skip(C, 8); // The disk and the attributes.
  Entry.HeaderOffset = Data.getU32(C);
  Entry.Name = Data.getBytes(C, NameSize);
  readZip64Field(Data.getBytes(C, ExtraSize), Entry);
  Data.skip(C, CommentSize);
  At = C.tell();
  if (errorToBool(C.takeError()) || Magic != EntryMagic)
    return corrupt("its directory is malformed");
  return Entry;
}

Expected<ZipArchive> ZipArchive::open(StringRef Bytes) {
  Expected<Directory> Found = findDirectory(Bytes);
  if (!Found)
    return Found.takeError();
  ZipArchive Archive;
  Archive.Bytes = Bytes.drop_front(Found->Prefix);
  // The count of entries is not used: old tools let it wrap around.
  DataExtractor Data = littleEndian(Found->Records);
  for (uint64_t At = 0; At < Data.size();) {
    Expected<ZipEntry> Entry = readEntry(Data, At);
    if (!Entry)
      return Entry.takeError();
    // Of two entries with one name, the JVM reads the later.
    Archive.Index[Entry->Name] = Archive.Entries.size();
    Archive.Entries.push_back(*Entry);
  }
  return Archive;
}

const ZipEntry *ZipArchive::find(StringRef Name) const {
  auto Found = Index.find(Name);
  return Found == Index.end() ? nullptr : &Entries[Found->second];
}

Expected<StringRef> ZipArchive::packed(const ZipEntry &Entry) const {
  if (Entry.Flags & EncryptedFlag)
    return createStringError(Entry.Name + " is encrypted");
  DataExtractor Data = littleEndian(Bytes.substr(Entry.HeaderOffset));
  DataExtractor::Cursor C(0);
  StringRef Magic = Data.getBytes(C, 4);
  Data.skip(C, 22); // What the directory repeats.
  unsigned NameSize = Data.getU16(C), ExtraSize = Data.getU16(C);
  Data.skip(C, NameSize + ExtraSize);
  StringRef Packed = Data.getBytes(C, Entry.PackedSize);
  if (errorToBool(C.takeError()) || Magic != LocalMagic)
    return corrupt(Entry.Name + " is not where the directory says");
  return Packed;
}

/// Whether \p Packed inflates to exactly the size of \p Out.
static bool inflateInto(StringRef Packed, std::vector<uint8_t> &Out) {
  z_stream Stream = {};
  if (inflateInit2(&Stream, -MAX_WBITS) != Z_OK)
    return false;
  uint8_t Unused = 0; // zlib refuses a null pointer even for no bytes.
  Stream.next_in = Packed.bytes_begin();
  Stream.avail_in = std::min<uint64_t>(Packed.size(), UINT32_MAX);
  Stream.next_out = Out.empty() ? &Unused : Out.data();
  Stream.avail_out = Out.size();
  bool Done = inflate(&Stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&Stream);
  return Done && Stream.total_out == Out.size();
}

Expected<std::vector<uint8_t>> ZipArchive::unpack(const ZipEntry &Entry) const {
  Expected<StringRef> Packed = packed(Entry);
  if (!Packed)
    return Packed.takeError();
  if (!Entry.isStored() && Entry.Method != Deflated)
    return createStringError(Entry.Name + " is packed with method " +
                             Twine(Entry.Method) + ", which is not deflate");
  if (Entry.isStored() ? Entry.Size != Packed->size()
                       : Entry.Size / MaxDeflateRatio > Packed->size())
    return corrupt(Entry.Name + " has the wrong size");
  std::vector<uint8_t> Out(Entry.Size);
  if (Entry.isStored())
    copy(Packed->bytes(), Out.begin());
  else if (!inflateInto(*Packed, Out))
    return corrupt(Entry.Name + " does not unpack to its size");
  if (crc32_z(0, Out.data(), Out.size()) != Entry.Checksum)
    return corrupt(Entry.Name + " fails its checksum");
  return Out;
}
