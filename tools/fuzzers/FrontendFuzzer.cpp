//===- FrontendFuzzer.cpp - Fuzzes the frontend ---------------------------===//
//
// The input is a class file, whose minor version picks the method to lift. It
// must give IR that verifies, or an error that is not an internal one.
//
//===----------------------------------------------------------------------===//

#include "BuildTree.h"
#include "jvm2spirv/Frontend/Frontend.h"
#include "jvm2spirv/Shape/DeclaredShape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

using Bytes = std::optional<std::vector<uint8_t>>;

/// The input, then classes that are read once for all inputs.
struct InputSource : ClassSource {
  InputSource(StringRef Name, ArrayRef<uint8_t> Input)
      : Name(Name), Input(Input) {}

  Expected<Bytes> read(StringRef Sought) override {
    static const ClassSources Libraries = [] {
      ClassSources Sources = openLibraries();
      Sources.push_back(openFolder(SEED_CLASSES));
      return Sources;
    }();
    static StringMap<Bytes> Known;
    if (Sought == Name)
      return Input.vec();
    if (auto Found = Known.find(Sought); Found != Known.end())
      return Found->second;
    for (const auto &Source : Libraries)
      if (Bytes Found = cantFail(Source->read(Sought)))
        return Known[Sought] = std::move(Found);
    return std::nullopt;
  }

  StringRef Name;
  ArrayRef<uint8_t> Input;
};

} // namespace

/// The low byte of the minor version, which the parser ignores.
static constexpr size_t EntryByte = 5;

static const MethodInfo *entryOf(const ClassFile &Class, const uint8_t *Data) {
  SmallVector<const MethodInfo *> Candidates;
  for (const MethodInfo &Method : Class.Methods)
    if (Method.Code && !Method.Name.starts_with("<"))
      Candidates.insert(Method.Name == "run" ? Candidates.begin()
                                             : Candidates.end(),
                        &Method);
  return Candidates.empty() ? nullptr
                            : Candidates[Data[EntryByte] % Candidates.size()];
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr int KeepOutOfCorpus = -1;
  auto Class = ClassFile::parse({Data, Size});
  if (errorToBool(Class.takeError()) || !entryOf(**Class, Data))
    return KeepOutOfCorpus;
  ClassPath Classes;
  Classes.append(
      std::make_unique<InputSource>((*Class)->Name, ArrayRef(Data, Size)));
  const MethodInfo &Entry = *entryOf(**Class, Data);
  DeclaredShape Shapes(Classes, (*Class)->Name);
  LLVMContext Context;
  Module M("input", Context);
  handleAllErrors(
      liftKernel(M, (*Class)->Name, (Entry.Name + Entry.Descriptor).str(),
                 Classes, Shapes, CompileOptions())
          .takeError(),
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
  if (Seed % 16 == 2) {
    Data[EntryByte] = Seed >> 4;
    return Size;
  }
  const MethodInfo *Method = entryOf(**Class, Data);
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
