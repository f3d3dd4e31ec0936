//===- OpenCL.cpp - Calls into the ICD loader -----------------------------===//

#include "OpenCL.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <dlfcn.h>

using namespace llvm;
using namespace jvm2spirv;

template <typename Pointer>
static bool resolve(void *Library, OpenCLFunction<Pointer> &Function) {
  Function.Call = reinterpret_cast<Pointer>(dlsym(Library, Function.Name));
  return Function.Call;
}

Expected<OpenCL> OpenCL::open(const std::string &Library) {
  void *Handle = dlopen(Library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Handle)
    return createStringError(Twine(dlerror()));
  OpenCL Functions;
  const char *Missing = nullptr;
#define OPTIONAL_FUNCTION(NAME) resolve(Handle, Functions.NAME);
#define FUNCTION(NAME)                                                         \
  Missing = resolve(Handle, Functions.NAME) ? Missing : #NAME;
#include "OpenCLFunctions.def"
  if (Missing)
    return createStringError(Library + " has no " + Missing);
  return Functions;
}

std::string jvm2spirv::explainBrokenDrivers() {
  const char *Folder = getenv("OCL_ICD_VENDORS");
  std::string Reasons;
  std::error_code Failed;
  for (sys::fs::directory_iterator
           File(Folder ? Folder : "/etc/OpenCL/vendors", Failed),
       End;
       !Failed && File != End; File.increment(Failed)) {
    if (!StringRef(File->path()).ends_with(".icd"))
      continue;
    auto Text = MemoryBuffer::getFile(File->path());
    if (Text && !dlopen((*Text)->getBuffer().trim().str().c_str(), RTLD_LAZY))
      Reasons +=
          "; the driver of " + File->path() + " does not load: " + dlerror();
  }
  return Reasons;
}
