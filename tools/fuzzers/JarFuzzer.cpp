//===- JarFuzzer.cpp - Fuzzes the jar reader ------------------------------===//

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace jvm2spirv;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::vector<std::string> References;
  auto Jar = openJar(
      MemoryBuffer::getMemBuffer(toStringRef(ArrayRef(Data, Size)), "input.jar",
                                 /*RequiresNullTerminator=*/false),
      /*Release=*/21, &References);
  if (errorToBool(Jar.takeError()))
    return 0;
  for (const std::string &Name : cantFail((*Jar)->list()))
    consumeError((*Jar)->read(Name).takeError());
  return 0;
}
