//===- PoCL.cpp - Keeps PoCL from ending the process ----------------------===//

#include "PoCL.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <pthread.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

using namespace llvm;
using namespace jvm2spirv;

static constexpr const char *CacheVariable = "POCL_CACHE_DIR";
static constexpr uint64_t LeastFreeBytes = 8 << 20;

static std::string variable(const char *Name) {
  const char *Value = getenv(Name);
  return Value ? Value : "";
}

static std::string cacheFolder() {
  for (auto [Name, Rest] : {std::pair{CacheVariable, ""},
                            {"XDG_CACHE_HOME", "/pocl/kcache"},
                            {"HOME", "/.cache/pocl/kcache"}})
    if (std::string Base = variable(Name); !Base.empty())
      return Base + Rest;
  return "/tmp/pocl/kcache";
}

/// Empty if the folder will do. It need not exist yet.
static StringRef faultOf(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder))
    Folder = sys::path::parent_path(Folder);
  std::string Nearest = Folder.empty() ? "." : Folder.str();
  struct statvfs Disk = {};
  if (!sys::fs::is_directory(Nearest) || access(Nearest.c_str(), W_OK) != 0)
    return "cannot be written";
  if (statvfs(Nearest.c_str(), &Disk) != 0)
    return "";
  if (Disk.f_flag & ST_NOEXEC)
    return "is mounted noexec";
  // A file system with no limit counts no blocks or files at all.
  uint64_t Blocks = geteuid() == 0 ? Disk.f_bfree : Disk.f_bavail;
  if ((Disk.f_blocks && Blocks * Disk.f_frsize < LeastFreeBytes) ||
      (Disk.f_files && !Disk.f_favail))
    return "is on a full disk";
  return "";
}

void pocl::chooseCacheFolder() {
  if (getenv(CacheVariable) || faultOf(cacheFolder()).empty())
    return;
  SmallString<64> Folder;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  Folder += "/jvm2spirv-pocl-" + std::to_string(geteuid());
  if (!faultOf(Folder).empty())
    return;
  mkdir(Folder.c_str(), S_IRWXU);
  struct stat Status = {};
  if (lstat(Folder.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode) &&
      Status.st_uid == geteuid() && !(Status.st_mode & (S_IWGRP | S_IWOTH)))
    setenv(CacheVariable, Folder.c_str(), /*overwrite=*/0);
}

Error pocl::checkCacheFolder() {
  std::string Folder = cacheFolder();
  StringRef Fault = faultOf(Folder);
  if (Fault.empty())
    return Error::success();
  return createStringError("PoCL compiles in " + Folder + ", which " + Fault +
                           "; name another folder in " + CacheVariable);
}

/// Gives the size before, or 0 if nothing has changed.
static size_t setDefaultStack(function_ref<size_t(size_t)> Change) {
  pthread_attr_t Defaults;
  if (pthread_getattr_default_np(&Defaults) != 0)
    return 0;
  size_t Before = 0;
  pthread_attr_getstacksize(&Defaults, &Before);
  pthread_attr_setstacksize(&Defaults, Change(Before));
  pthread_setattr_default_np(&Defaults);
  pthread_attr_destroy(&Defaults);
  return Before;
}

/// The default belongs to the process.
static std::mutex &defaultStackLock() {
  static std::mutex Lock;
  return Lock;
}

pocl::LargeStacks::LargeStacks()
    : Hold(defaultStackLock()), Before(setDefaultStack([](size_t Size) {
        return std::max<size_t>(Size, WorkerStackBytes);
      })) {}

pocl::LargeStacks::~LargeStacks() {
  if (Before)
    setDefaultStack([this](size_t) { return Before; });
}
