//===- FileStore.h - A folder of checked files ------------------*- C++ -*-===//

#ifndef JVM2SPIRV_CACHE_FILESTORE_H
#define JVM2SPIRV_CACHE_FILESTORE_H

#include "jvm2spirv/Support/LLVM.h"
#include <optional>
#include <string>

namespace jvm2spirv {

/// A hash of the parts that tells ("ab", "c") from ("a", "bc"), in hexadecimal.
std::string digestOf(ArrayRef<StringRef> Parts);

/// Any number of processes may share the folder. Nothing here fails: an entry
/// that cannot be written is not kept, and one that is damaged, or that another
/// user could have written, is not there.
class FileStore {
public:
  FileStore(std::string Folder, uint64_t MaxBytes)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}

  /// A key is a digest.
  std::optional<std::string> read(StringRef Key) const;
  void write(StringRef Key, StringRef Contents) const;
  /// Deletes the entries that were used least recently, down to the limit.
  void prune() const;

private:
  std::string Folder;
  uint64_t MaxBytes;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CACHE_FILESTORE_H
