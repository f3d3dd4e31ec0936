//===- KernelCache.cpp - Compiled kernels on disk -------------------------===//
//
// An entry is a letter, then parts that end in NUL: 'C' and a run of class
// names, 'S' and a reach, or 'K' and an interface, which the code follows.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Cache/KernelCache.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace jvm2spirv;

static constexpr char ClassesEntry = 'C', ShapeEntry = 'S', KernelEntry = 'K';

/// The bindings stop compiling when an option is added and not listed here.
static std::string describeOptions(const CompileOptions &Options) {
  const auto &[Device, Tools, OptLevel, FastMath, Checks] = Options;
  const auto &[Format, IsCPU, HasDoubles, HasLongAtomics, HasSubGroups,
               KeepsArithmetic, FloatLanes, ComputeCapability] = Device;
  return formatv("{0} {1} {2} {3} {4} {5} {6} {7} {8} {9} {10}", OptLevel,
                 FastMath, Checks, static_cast<int>(Format), IsCPU, HasDoubles,
                 HasLongAtomics, HasSubGroups, KeepsArithmetic, FloatLanes,
                 ComputeCapability);
}

KernelCache::KernelCache(FileStore Files, StringRef Version,
                         const CompileRequest &Request)
    : Files(std::move(Files)),
      Root(digestOf({Version, Request.Class, Request.Method,
                     describeOptions(Request.Options)})) {}

static std::optional<CompiledKernel> parseKernel(StringRef Entry) {
  auto [Interface, Code] = Entry.split('\0');
  CompiledKernel Kernel{Code.str()};
  if (errorToBool(
          json::parse<KernelInterface>(Interface).moveInto(Kernel.Interface)))
    return std::nullopt;
  return Kernel;
}

Expected<std::optional<CompiledKernel>> KernelCache::find(Oracle Ask) const {
  for (std::string Key = Root;;) {
    std::string Entry = Files.read(Key).value_or("");
    if (Entry.size() < 2)
      return std::nullopt;
    StringRef Rest = StringRef(Entry).drop_front();
    if (Entry.front() == KernelEntry)
      return parseKernel(Rest);
    auto About = Entry.front() == ClassesEntry ? Question::Kind::Class
                                               : Question::Kind::Shape;
    while (!Rest.empty()) {
      StringRef Text;
      std::tie(Text, Rest) = Rest.split('\0');
      Expected<std::string> Answer = Ask({About, Text.str()});
      if (!Answer)
        return Answer.takeError();
      Key = digestOf({Key, Text, digestOf({*Answer})});
    }
  }
}

void KernelCache::record(const Question &Asked, StringRef Answer) {
  Transcript.push_back({Asked, digestOf({Answer})});
}

void KernelCache::store(const CompiledKernel &Kernel) const {
  std::string Key = Root;
  for (auto Next = Transcript.begin(); Next != Transcript.end();) {
    bool OfClasses = Next->Asked.About == Question::Kind::Class;
    std::string EntryKey = Key, Entry(1, OfClasses ? ClassesEntry : ShapeEntry);
    do {
      Entry += Next->Asked.Text + '\0';
      Key = digestOf({Key, Next->Asked.Text, Next->AnswerDigest});
    } while (++Next != Transcript.end() && OfClasses &&
             Next->Asked.About == Question::Kind::Class);
    if (Files.read(EntryKey) != Entry)
      Files.write(EntryKey, Entry);
  }
  Files.write(Key, KernelEntry +
                       formatv("{0}", toJSON(Kernel.Interface)).str() + '\0' +
                       Kernel.Code);
}

std::string KernelCache::binaryKey(const CompiledKernel &Kernel) const {
  return digestOf(
      {Root, Kernel.Interface.FastMath ? "fast" : "exact", Kernel.Code});
}

std::optional<std::string>
KernelCache::findBinary(const CompiledKernel &Kernel) const {
  return Files.read(binaryKey(Kernel));
}

void KernelCache::storeBinary(const CompiledKernel &Kernel,
                              StringRef Binary) const {
  Files.write(binaryKey(Kernel), Binary);
}
