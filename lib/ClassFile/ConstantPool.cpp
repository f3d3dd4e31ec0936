//===- ConstantPool.cpp - Reads and resolves the constant pool ------------===//
//
// An entry may refer to a later one, so all are read first. References then
// resolve in rounds: texts, what names texts, members, and handles.
//
//===----------------------------------------------------------------------===//

#include "ClassReader.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

enum class Tag : uint8_t {
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Field,
  Method,
  InterfaceMethod,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
};

/// An entry that refers to others.
struct Reference {
  unsigned Index;
  Tag Kind;
  uint16_t First, Second;
};

} // namespace

/// The JVM's modified UTF-8 is UTF-16 with one to three bytes for each unit.
static bool decodeUnits(StringRef Bytes, SmallVectorImpl<UTF16> &Units) {
  for (size_t I = 0; I < Bytes.size();) {
    uint8_t Lead = Bytes[I++];
    int Ones = countl_one(Lead);
    if (!Lead || Ones == 1 || Ones > 3)
      return false;
    unsigned Unit = Lead & (0x7f >> Ones);
    for (; Ones > 1; --Ones, ++I) {
      if (I == Bytes.size() || (Bytes[I] & 0xc0) != 0x80)
        return false;
      Unit = Unit << 6 | (Bytes[I] & 0x3f);
    }
    Units.push_back(Unit);
  }
  return true;
}

static std::string encodeUTF8(ArrayRef<UTF16> Units) {
  auto IsHigh = [](unsigned Unit) { return Unit >> 10 == 0x36; };
  auto IsLow = [](unsigned Unit) { return Unit >> 10 == 0x37; };
  std::string Text;
  for (size_t I = 0; I < Units.size(); ++I) {
    unsigned Point = Units[I];
    if (IsHigh(Point) && I + 1 < Units.size() && IsLow(Units[I + 1]))
      Point = 0x10000 + ((Point & 0x3ff) << 10 | (Units[++I] & 0x3ff));
    else if (IsHigh(Point) || IsLow(Point))
      Point = UNI_REPLACEMENT_CHAR;
    char Encoded[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Encoded;
    ConvertCodePointToUTF8(Point, End);
    Text.append(Encoded, End);
  }
  return Text;
}

static StringRef readText(ClassReader &R) {
  StringRef Bytes = R.bytes(R.u16());
  if (all_of(Bytes, [](uint8_t Byte) { return Byte && Byte < 0x80; }))
    return R.keep(Bytes);
  SmallVector<UTF16> Units;
  R.require(decodeUnits(Bytes, Units), "a text is not in modified UTF-8");
  return R.keep(encodeUTF8(Units));
}

static void readEntry(ClassReader &R, std::vector<Reference> &References) {
  std::vector<PoolEntry> &Entries = R.Class.Pool.Entries;
  unsigned Index = Entries.size();
  Entries.emplace_back();
  auto Kind = Tag(R.u8());
  switch (Kind) {
  case Tag::Utf8:
    Entries[Index] = Utf8Entry{readText(R)};
    return;
  case Tag::Integer:
    Entries[Index] = int32_t(R.u32());
    return;
  case Tag::Float:
    Entries[Index] = bit_cast<float>(R.u32());
    return;
  case Tag::Long:
    Entries[Index] = int64_t(R.u64());
    Entries.emplace_back();
    return;
  case Tag::Double:
    Entries[Index] = bit_cast<double>(R.u64());
    Entries.emplace_back();
    return;
  case Tag::Class:
  case Tag::String:
  case Tag::MethodType:
  case Tag::Module:
  case Tag::Package:
    References.push_back({Index, Kind, R.u16(), 0});
    return;
  case Tag::Field:
  case Tag::Method:
  case Tag::InterfaceMethod:
  case Tag::NameAndType:
  case Tag::Dynamic:
  case Tag::InvokeDynamic:
    References.push_back({Index, Kind, R.u16(), R.u16()});
    return;
  case Tag::MethodHandle:
    References.push_back({Index, Kind, R.u8(), R.u16()});
    return;
  }
  R.fail("constant " + Twine(Index) + " has the unknown tag " +
         Twine(unsigned(Kind)));
}

static unsigned roundOf(Tag Kind) {
  if (Kind == Tag::Class || Kind == Tag::NameAndType)
    return 0;
  return Kind == Tag::MethodHandle ? 2 : 1;
}

static NameAndTypeEntry resolveNameAndType(ClassReader &R, Reference Ref) {
  bool IsMethod = R.text(Ref.Second).starts_with("(");
  return {R.text(Ref.First, TextKind::MemberName),
          R.text(Ref.Second, IsMethod ? TextKind::MethodDescriptor
                                      : TextKind::FieldDescriptor)};
}

/// \p Head is a member's class, or a dynamic constant's bootstrap method.
template <typename T, typename HeadType>
static T resolveMember(ClassReader &R, Reference Ref, HeadType Head) {
  auto [Name, Descriptor] = R.entry<NameAndTypeEntry>(Ref.Second);
  bool IsMethod = Ref.Kind != Tag::Field && Ref.Kind != Tag::Dynamic;
  bool IsConstructor = Name == "<init>" && Descriptor.ends_with(")V");
  R.require(Descriptor.starts_with("(") == IsMethod &&
                (!IsMethod || IsConstructor || !Name.starts_with("<")),
            "constant " + Twine(Ref.Index) + " names an impossible member");
  return {Head, Name, Descriptor};
}

static MethodHandleEntry resolveHandle(ClassReader &R, Reference Ref) {
  auto Kind = HandleKind(Ref.First);
  R.require(Kind >= HandleKind::GetField && Kind <= HandleKind::InvokeInterface,
            "constant " + Twine(Ref.Index) + " is an unknown kind of handle");
  if (Kind <= HandleKind::PutStatic) {
    auto Field = R.entry<FieldEntry>(Ref.Second);
    return {Kind, Field.Class, Field.Name, Field.Descriptor};
  }
  auto Method = R.entry<MethodEntry>(Ref.Second);
  R.require((Method.Name == "<init>") == (Kind == HandleKind::NewInvokeSpecial),
            "constant " + Twine(Ref.Index) + " misuses a constructor");
  return {Kind, Method.Class, Method.Name, Method.Descriptor};
}

static PoolEntry resolve(ClassReader &R, Reference Ref) {
  auto Owner = [&] { return R.entry<ClassEntry>(Ref.First).Name; };
  switch (Ref.Kind) {
  case Tag::Class:
    return ClassEntry{R.text(Ref.First, TextKind::ClassName)};
  case Tag::String:
    return StringEntry{R.text(Ref.First)};
  case Tag::MethodType:
    return MethodTypeEntry{R.text(Ref.First, TextKind::MethodDescriptor)};
  case Tag::NameAndType:
    return resolveNameAndType(R, Ref);
  case Tag::Field:
    return resolveMember<FieldEntry>(R, Ref, Owner());
  case Tag::Method:
  case Tag::InterfaceMethod:
    return resolveMember<MethodEntry>(R, Ref, Owner());
  case Tag::Dynamic:
    return resolveMember<DynamicEntry>(R, Ref, Ref.First);
  case Tag::InvokeDynamic:
    return resolveMember<InvokeDynamicEntry>(R, Ref, Ref.First);
  case Tag::MethodHandle:
    return resolveHandle(R, Ref);
  default:
    return std::monostate();
  }
}

void jvm2spirv::readConstantPool(ClassReader &R) {
  std::vector<PoolEntry> &Entries = R.Class.Pool.Entries;
  std::vector<Reference> References;
  size_t Count = R.u16();
  Entries.reserve(Count);
  Entries.emplace_back();
  while (Entries.size() < Count && R.ok())
    readEntry(R, References);
  R.require(Entries.size() == Count, "the constant pool has the wrong size");

  for (unsigned Round : {0, 1, 2})
    for (Reference Ref : References)
      if (roundOf(Ref.Kind) == Round && R.ok())
        Entries[Ref.Index] = resolve(R, Ref);
}

unsigned ConstantPool::slotsOfLoadable(size_t Index) const {
  if (const auto *Dynamic = get<DynamicEntry>(Index))
    return slotsOf(Dynamic->Descriptor);
  if (get<int64_t>(Index) || get<double>(Index))
    return 2;
  return get<int32_t>(Index) || get<float>(Index) || get<ClassEntry>(Index) ||
         get<StringEntry>(Index) || get<MethodTypeEntry>(Index) ||
         get<MethodHandleEntry>(Index);
}
