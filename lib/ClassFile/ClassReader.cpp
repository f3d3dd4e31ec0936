//===- ClassReader.cpp - A cursor over a class file -----------------------===//

#include "ClassReader.h"
#include "LegacyNames.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace jvm2spirv;

ClassReader::ClassReader(ArrayRef<uint8_t> Bytes, ClassFile &Class)
    : Class(Class), Data(Bytes, /*IsLittleEndian=*/false, /*AddressSize=*/0) {}

ClassReader::~ClassReader() { consumeError(Position.takeError()); }

bool ClassReader::ok() {
  if (Failure.empty() && !Position)
    Failure = Attribute.empty() ? "truncated class file: it ends after " +
                                      std::to_string(Data.size()) + " bytes"
                                : "corrupt class file: a " + Attribute.str() +
                                      " attribute is shorter than its contents";
  return Failure.empty();
}

void ClassReader::fail(const Twine &Reason) {
  if (ok())
    Failure = ("corrupt class file: " + Reason).str();
}

Error ClassReader::finish() {
  require(Data.eof(Position), "there are bytes after its end");
  return ok() ? Error::success() : createStringError(Failure);
}

void ClassReader::repeat(function_ref<void()> Each) {
  for (unsigned Count = u16(); Count && ok(); --Count)
    Each();
}

void ClassReader::attributes(function_ref<bool(StringRef)> Each) {
  repeat([&] {
    StringRef Name = text(u16());
    uint64_t Length = u32(), Start = Position.tell();
    bytes(Length);
    if (!ok())
      return;
    SaveAndRestore InName(Attribute, Name);
    SaveAndRestore InData(
        Data, DataExtractor(Data.getData().take_front(Start + Length),
                            /*IsLittleEndian=*/false, /*AddressSize=*/0));
    Position.seek(Start);
    if (Each(Name))
      require(ok() && Data.eof(Position),
              "a " + Name + " attribute is longer than its contents");
    Position.seek(Start + Length);
  });
}

static bool isWellFormed(StringRef Text, TextKind Kind) {
  switch (Kind) {
  case TextKind::Plain:
  case TextKind::Signature:
    return true;
  case TextKind::ClassName:
    if (Text.starts_with("["))
      return isFieldDescriptor(Text);
    [[fallthrough]];
  case TextKind::MemberName:
    return !Text.empty() && Text.find_first_of(";[") == StringRef::npos;
  case TextKind::FieldDescriptor:
    return isFieldDescriptor(Text);
  case TextKind::MethodDescriptor:
    return isMethodDescriptor(Text);
  }
  return false;
}

StringRef ClassReader::modernise(StringRef Text, TextKind Kind) {
  if (Kind == TextKind::MemberName || !Text.contains("/amd/"))
    return Text;
  bool IsName = Kind == TextKind::ClassName && !Text.starts_with("[");
  return keep(IsName ? modernClassName(Text) : modernDescriptor(Text));
}

StringRef ClassReader::text(unsigned Index, TextKind Kind) {
  StringRef Text = entry<Utf8Entry>(Index).Text;
  if (Kind == TextKind::Plain || !ok())
    return Text;
  auto [Slot, IsNew] = Checked.try_emplace({Index, Kind});
  if (IsNew && isWellFormed(Text, Kind))
    Slot->second = modernise(Text, Kind);
  else if (IsNew)
    fail("constant " + Twine(Index) + " is a malformed name or descriptor");
  return Slot->second;
}
