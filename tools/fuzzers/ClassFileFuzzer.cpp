//===- ClassFileFuzzer.cpp - Fuzzes the parser and the decoder ------------===//

#include "jvm2spirv/ClassFile/Bytecode.h"

using namespace jvm2spirv;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto Class = ClassFile::parse({Data, Size});
  if (errorToBool(Class.takeError()))
    return 0;
  for (const MethodInfo &Method : (*Class)->Methods) {
    auto Code = decode(Method);
    if (errorToBool(Code.takeError()))
      continue;
    NullMessages Messages(Method, *Code);
    for (const BytecodeInstruction &I : *Code)
      Messages.at(I.Offset);
  }
  return 0;
}
