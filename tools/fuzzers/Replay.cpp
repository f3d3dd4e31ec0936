//===- Replay.cpp - Runs a fuzzer's target on files, without libFuzzer ----===//

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

int main(int Argc, char **Argv) {
  for (StringRef Path : ArrayRef(Argv, Argc).drop_front()) {
    errs() << "Running: " << Path << '\n';
    auto File = ExitOnError()(errorOrToExpected(MemoryBuffer::getFile(Path)));
    StringRef Bytes = File->getBuffer();
    LLVMFuzzerTestOneInput(Bytes.bytes_begin(), Bytes.size());
  }
  return 0;
}
