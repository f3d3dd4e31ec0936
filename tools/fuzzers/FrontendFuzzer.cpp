//===- FrontendFuzzer.cpp - Fuzzes the frontend ---------------------------===//
//
// The input is a class file, whose run() or first static method is lifted. It
// must give IR that verifies, or an error that is not an internal one.
//
//===----------------------------------------------------------------------===//

#include "BuildTree.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

struct InputSource : ClassSource {
  InputSource(StringRef Name, ArrayRef<uint8_t> Bytes)
      : Name(Name), Bytes(Bytes) {}

  Expected<std::optional<std::vector<uint8_t>>>
  read(StringRef Sought) override {
    return Sought == Name ? std::optional(Bytes.vec()) : std::nullopt;
  }

  StringRef Name;
  ArrayRef<uint8_t> Bytes;
};

} // namespace

static const MethodInfo *entryOf(const ClassFile &Class) {
  if (const MethodInfo *Run = Class.findMethod("run", "()V"))
    return Run;
  for (const MethodInfo &Method : Class.Methods)
    if (Method.is(AccStatic))
      return &Method;
  return nullptr;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr int KeepOutOfCorpus = -1;
  auto Class = ClassFile::parse({Data, Size});
  if (errorToBool(Class.takeError()) || !entryOf(**Class))
    return KeepOutOfCorpus;
  ClassPath Classes;
  appendLibraries(Classes);
  Classes.append(
      std::make_unique<InputSource>((*Class)->Name, ArrayRef(Data, Size)));
  // The seeds' nested classes.
  Classes.append(openFolder(SEED_CLASSES));
  handleAllErrors(
      compileMethod(Classes, *entryOf(**Class), OutputKind::RawLLVM),
      [](const InternalError &Bug) {
        errs() << Bug.message() << '\n';
        abort();
      },
      [](const ErrorInfoBase &) {});
  return 0;
}

#ifdef WITH_LIBFUZZER
extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

/// Most changes to a class file stop in the parser, so aim at a method's code.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  auto Class = ClassFile::parse({Data, Size});
  if (errorToBool(Class.takeError()) || (*Class)->Methods.empty() ||
      Seed % 4 == 0)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  const MethodInfo *Method = entryOf(**Class);
  if (!Method || Seed % 4 == 1)
    Method = &(*Class)->Methods[Seed / 4 % (*Class)->Methods.size()];
  if (!Method->Code)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  StringRef Code = toStringRef(Method->Code->Bytes);
  size_t Start = toStringRef(ArrayRef(Data, Size)).rfind(Code);
  // A short window leaves the instructions after it where they are.
  size_t Offset = (Seed >> 12) % Code.size();
  size_t Window = std::min<size_t>(Code.size() - Offset, 1 + (Seed >> 8) % 8);
  LLVMFuzzerMutate(Data + Start + Offset, Window, Window);
  return Size;
}
#endif
