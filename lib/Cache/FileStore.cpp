//===- FileStore.cpp - A folder of checked files --------------------------===//
//
// A file is the digest of its key and contents, then the contents. It is
// written under another name and renamed. It is not flushed: what a crash
// leaves half written fails its digest.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Cache/FileStore.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

static constexpr size_t DigestBytes = 20, DigestLength = 2 * DigestBytes;
static constexpr StringLiteral Suffix = ".j2s";
static constexpr uint64_t DiskBlock = 4096;

std::string jvm2spirv::digestOf(ArrayRef<StringRef> Parts) {
  BLAKE3 Hash;
  for (StringRef Part : Parts) {
    Hash.update(std::to_string(Part.size()) + ":");
    Hash.update(Part);
  }
  return toHex(Hash.final<DigestBytes>(), /*LowerCase=*/true);
}

std::optional<std::string> FileStore::read(StringRef Key) const {
  int File = open((Folder + "/" + Key + Suffix).str().c_str(),
                  O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (File < 0)
    return std::nullopt;
  auto Close = make_scope_exit([File] { close(File); });
  struct stat Status = {};
  if (fstat(File, &Status) != 0 || !S_ISREG(Status.st_mode) ||
      Status.st_uid != geteuid() || (Status.st_mode & (S_IWGRP | S_IWOTH)) ||
      static_cast<uint64_t>(Status.st_size) > MaxBytes)
    return std::nullopt;
  SmallVector<char, 0> Bytes;
  if (errorToBool(sys::fs::readNativeFileToEOF(File, Bytes)))
    return std::nullopt;
  StringRef All(Bytes.data(), Bytes.size());
  StringRef Contents = All.substr(DigestLength);
  if (All.take_front(DigestLength) != digestOf({Key, Contents}))
    return std::nullopt;
  futimens(File, nullptr);
  return Contents.str();
}

static bool writeAll(int File, StringRef Bytes) {
  while (!Bytes.empty()) {
    ssize_t Written =
        sys::RetryAfterSignal(-1, ::write, File, Bytes.data(), Bytes.size());
    if (Written <= 0)
      return false;
    Bytes = Bytes.drop_front(Written);
  }
  return true;
}

void FileStore::write(StringRef Key, StringRef Contents) const {
  if (sys::fs::create_directories(Folder, true, sys::fs::owner_all))
    return;
  std::string Path = (Folder + "/" + Key + Suffix).str();
  std::string Draft = (Folder + "/draft-XXXXXX" + Suffix).str();
  int File = mkostemps(Draft.data(), Suffix.size(), O_CLOEXEC);
  if (File < 0)
    return;
  bool Whole =
      writeAll(File, digestOf({Key, Contents})) && writeAll(File, Contents);
  if (close(File) != 0 || !Whole || rename(Draft.c_str(), Path.c_str()) != 0)
    unlink(Draft.c_str());

  // Listing a full folder takes tens of milliseconds, so that is done about
  // once for each 64th of the limit that is written. The key serves as the
  // dice.
  uint64_t Dice = 0;
  Key.take_front(15).getAsInteger(16, Dice);
  if (Dice % (MaxBytes / 64 + 1) <
      alignTo(DigestLength + Contents.size(), DiskBlock))
    prune();
}

void FileStore::prune() const {
  struct File {
    sys::TimePoint<> Used;
    uint64_t Bytes;
    std::string Path;
  };
  std::vector<File> Files;
  std::error_code Failed;
  for (sys::fs::directory_iterator Each(Folder, Failed, false), End;
       !Failed && Each != End; Each.increment(Failed)) {
    ErrorOr<sys::fs::basic_file_status> Status = Each->status();
    if (Status && StringRef(Each->path()).ends_with(Suffix))
      Files.push_back({Status->getLastModificationTime(),
                       alignTo(Status->getSize(), DiskBlock), Each->path()});
  }
  sort(Files, [](const File &A, const File &B) { return A.Used > B.Used; });
  uint64_t Bytes = 0;
  for (const File &Each : Files) {
    Bytes += Each.Bytes;
    if (Bytes > MaxBytes)
      unlink(Each.Path.c_str());
  }
}
