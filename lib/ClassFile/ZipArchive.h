//===- ZipArchive.h - Reads a zip file in memory ----------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_CLASSFILE_ZIPARCHIVE_H
#define JVM2SPIRV_LIB_CLASSFILE_ZIPARCHIVE_H

#include "jvm2spirv/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace jvm2spirv {

/// An entry as the central directory describes it. Nothing in it is trusted.
struct ZipEntry {
  StringRef Name;
  uint16_t Flags = 0, Method = 0;
  uint32_t Checksum = 0;
  uint64_t PackedSize = 0, Size = 0, HeaderOffset = 0;

  bool isStored() const { return Method == 0; }
};

class ZipArchive {
public:
  /// \p Bytes must outlive the archive. They may begin with something else,
  /// such as a launch script.
  static Expected<ZipArchive> open(StringRef Bytes);

  ArrayRef<ZipEntry> entries() const { return Entries; }
  const ZipEntry *find(StringRef Name) const;

  /// The entry's bytes as they lie in the archive.
  Expected<StringRef> packed(const ZipEntry &) const;
  /// Unpacks and verifies it. The caller has checked that its Size is bearable.
  Expected<std::vector<uint8_t>> unpack(const ZipEntry &) const;

private:
  StringRef Bytes; ///< From where the entries' offsets count.
  std::vector<ZipEntry> Entries;
  llvm::DenseMap<StringRef, size_t> Index;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_CLASSFILE_ZIPARCHIVE_H
