//===- Bytecode.cpp - Decodes and checks a method's instructions ----------===//

#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DataExtractor.h"
#include <array>

using namespace llvm;
using namespace jvm2spirv;

namespace {

/// The layout of the bytes after an opcode.
enum class Operands : uint8_t {
  None,
  Byte,
  Short,
  PoolByte,
  Pool,
  PoolPadded,
  Local,
  Increment,
  Branch,
  FarBranch,
  Table,
  Lookup,
  ArrayType,
  Dimensions,
  Wide,
};

struct OpcodeRow {
  std::array<char, 16> Mnemonic;
  Operands Layout;
  Opcode General;
  int Implied;
  StackEffect Effect;
};

} // namespace

static constexpr std::array<char, 16> toMnemonic(std::string_view Name) {
  std::array<char, 16> Mnemonic{};
  std::copy(Name.begin(), Name.end(), Mnemonic.begin());
  Mnemonic[0] += 'a' - 'A';
  return Mnemonic;
}

static constexpr OpcodeRow Rows[] = {
#define OPCODE(Name, Value, Layout, Pops, Pushes)                              \
  {toMnemonic(#Name), Operands::Layout, Opcode::Name, 0, {Pops, Pushes}},
#define VARIANT(Name, Value, Layout, General, Implied)                         \
  {toMnemonic(#Name), Operands::Layout, Opcode::General, Implied, {}},
#include "jvm2spirv/ClassFile/Opcodes.def"
};

static const OpcodeRow &rowOf(Opcode Op) { return Rows[size_t(Op)]; }

StringRef jvm2spirv::getMnemonic(Opcode Op) {
  return rowOf(Op).Mnemonic.data();
}

StackEffect jvm2spirv::getStackEffect(Opcode Op) {
  return rowOf(rowOf(Op).General).Effect;
}

bool BytecodeInstruction::isBranch() const {
  return rowOf(Op).Layout == Operands::Branch || Op == Opcode::Lookupswitch;
}

bool BytecodeInstruction::fallsThrough() const {
  return !(Op >= Opcode::Ireturn && Op <= Opcode::Return) &&
         !is_contained(
             {Opcode::Goto, Opcode::Ret, Opcode::Lookupswitch, Opcode::Athrow},
             Op);
}

namespace {

class Decoder {
public:
  explicit Decoder(const MethodInfo &Method, const MethodCode &Code)
      : Method(Method), Code(Code), Pool(Method.Owner->Pool),
        Data(Code.Bytes, /*IsLittleEndian=*/false, /*AddressSize=*/0),
        Starts(Code.Bytes.size()) {}
  ~Decoder() { consumeError(Position.takeError()); }

  Expected<std::vector<BytecodeInstruction>> run();

private:
  /// These return what is wrong with the instruction, or null.
  const char *read(BytecodeInstruction &);
  const char *readSwitch(BytecodeInstruction &, bool IsTable);
  const char *checkOperand(const BytecodeInstruction &, Opcode Encoded) const;

  void readOperands(BytecodeInstruction &, Operands Layout, bool IsWide);
  bool takesEntry(const BytecodeInstruction &, Opcode Encoded) const;
  int32_t readInt() { return int32_t(Data.getU32(Position)); }
  int32_t readFarTarget(uint32_t From) {
    return int32_t(From + Data.getU32(Position));
  }
  bool isStart(uint32_t Offset) const {
    return Offset < Starts.size() && Starts[Offset];
  }
  Error fail(uint32_t Offset, const Twine &Reason) const {
    return createStringError("corrupt bytecode in " + Method.describe() +
                             " at offset " + Twine(Offset) + ": " + Reason);
  }

  const MethodInfo &Method;
  const MethodCode &Code;
  const ConstantPool &Pool;
  DataExtractor Data;
  DataExtractor::Cursor Position{0};
  BitVector Starts;
};

} // namespace

void Decoder::readOperands(BytecodeInstruction &I, Operands Layout,
                           bool IsWide) {
  auto Unsigned = [&](bool Two) -> int32_t {
    return Two ? Data.getU16(Position) : Data.getU8(Position);
  };
  auto Signed = [&](bool Two) {
    return SignExtend32(Unsigned(Two), Two ? 16 : 8);
  };
  switch (Layout) {
  case Operands::Byte:
  case Operands::Short:
    I.Operand = Signed(Layout == Operands::Short);
    return;
  case Operands::PoolByte:
  case Operands::ArrayType:
  case Operands::Local:
    I.Operand = Unsigned(IsWide);
    return;
  case Operands::Increment:
    I.Operand = Unsigned(IsWide);
    I.Second = Signed(IsWide);
    return;
  case Operands::Pool:
    I.Operand = Unsigned(true);
    return;
  case Operands::PoolPadded:
    I.Operand = Unsigned(true);
    Data.skip(Position, 2);
    return;
  case Operands::Dimensions:
    I.Operand = Unsigned(true);
    I.Second = Unsigned(false);
    return;
  case Operands::Branch:
    I.Operand = int32_t(I.Offset) + Signed(true);
    return;
  case Operands::FarBranch:
    I.Operand = readFarTarget(I.Offset);
    return;
  default:
    return;
  }
}

const char *Decoder::readSwitch(BytecodeInstruction &I, bool IsTable) {
  Data.skip(Position, -Position.tell() % 4);
  I.Operand = readFarTarget(I.Offset);
  int64_t Low = IsTable ? readInt() : 1;
  int64_t Count = readInt() - Low + 1;
  if (Count < (IsTable ? 1 : 0))
    return "the switch has an impossible number of cases";
  for (int64_t N = 0; N < Count && Position; ++N) {
    int32_t Key = IsTable ? int32_t(Low + N) : readInt();
    if (N && Key <= I.Cases.back().first)
      return "the switch's keys do not ascend";
    I.Cases.emplace_back(Key, readFarTarget(I.Offset));
  }
  return nullptr;
}

bool Decoder::takesEntry(const BytecodeInstruction &I, Opcode Encoded) const {
  const auto *Class = Pool.get<ClassEntry>(I.Operand);
  const auto *Callee = Pool.get<MethodEntry>(I.Operand);
  auto Dimensions = [&] { return Class->Name.find_first_not_of('['); };
  switch (I.Op) {
  case Opcode::Ldc:
    return Pool.slotsOfLoadable(I.Operand) ==
           (Encoded == Opcode::Ldc2_w ? 2 : 1);
  case Opcode::Getstatic:
  case Opcode::Putstatic:
  case Opcode::Getfield:
  case Opcode::Putfield:
    return Pool.get<FieldEntry>(I.Operand) != nullptr;
  case Opcode::Invokevirtual:
  case Opcode::Invokestatic:
  case Opcode::Invokeinterface:
    return Callee && Callee->Name != "<init>";
  case Opcode::Invokespecial:
    return Callee != nullptr;
  case Opcode::Invokedynamic:
    return Pool.get<InvokeDynamicEntry>(I.Operand) != nullptr;
  case Opcode::New:
    return Class && Dimensions() == 0;
  case Opcode::Anewarray:
    return Class && Dimensions() < UINT8_MAX;
  case Opcode::Multianewarray:
    return Class && I.Second > 0 && Dimensions() >= size_t(I.Second);
  case Opcode::Checkcast:
  case Opcode::Instanceof:
    return Class != nullptr;
  default:
    return true;
  }
}

const char *Decoder::checkOperand(const BytecodeInstruction &I,
                                  Opcode Encoded) const {
  constexpr int32_t BooleanCode = 4, LongCode = 11;
  const OpcodeRow &Row = rowOf(I.Op);
  if (Row.Layout == Operands::Local || Row.Layout == Operands::Increment) {
    unsigned Slots =
        std::max(slotsOf(Row.Effect.Pops), slotsOf(Row.Effect.Pushes));
    if (I.Operand + Slots > Code.MaxLocals)
      return "the method has no such local variable";
  }
  if (I.Op == Opcode::Newarray &&
      (I.Operand < BooleanCode || I.Operand > LongCode))
    return "the array's element type is unknown";
  if (!takesEntry(I, Encoded))
    return "the instruction's constant is missing or has the wrong type";
  return nullptr;
}

const char *Decoder::read(BytecodeInstruction &I) {
  auto Encoded = Opcode(Data.getU8(Position));
  bool IsWide = Encoded == Opcode::Wide;
  if (IsWide)
    Encoded = Opcode(Data.getU8(Position));
  if (size_t(Encoded) >= std::size(Rows))
    return "the opcode is unknown";
  const OpcodeRow &Row = rowOf(Encoded);
  if (IsWide && Row.Layout != Operands::Local &&
      Row.Layout != Operands::Increment)
    return "the instruction has no wide form";
  I.Op = Row.General;
  I.Operand = Row.Implied;
  if (I.Op == Opcode::Lookupswitch)
    return readSwitch(I, Row.Layout == Operands::Table);
  readOperands(I, Row.Layout, IsWide);
  return checkOperand(I, Encoded);
}

Expected<std::vector<BytecodeInstruction>> Decoder::run() {
  std::vector<BytecodeInstruction> Instructions;
  while (!Data.eof(Position)) {
    BytecodeInstruction &I = Instructions.emplace_back();
    I.Offset = Position.tell();
    Starts.set(I.Offset);
    const char *Problem = read(I);
    if (!Position)
      return fail(I.Offset, "the code ends inside the instruction");
    if (Problem)
      return fail(I.Offset, Problem);
  }
  if (Instructions.empty() || Instructions.back().fallsThrough())
    return fail(Code.Bytes.size(), "control runs off the end of the code");
  for (const BytecodeInstruction &I : Instructions)
    if (I.isBranch() && !(isStart(I.Operand) && all_of(I.Cases, [&](auto Case) {
                            return isStart(Case.second);
                          })))
      return fail(I.Offset, "the branch's target is not an instruction");
  for (const ExceptionHandler &H : Code.Handlers)
    if (H.Start >= H.End || !isStart(H.Start) || !isStart(H.Handler) ||
        !(isStart(H.End) || H.End == Code.Bytes.size()))
      return fail(H.Start, "an exception handler does not lie on instructions");
  return Instructions;
}

Expected<std::vector<BytecodeInstruction>>
jvm2spirv::decode(const MethodInfo &Method) {
  if (!Method.Code)
    return createStringError(Method.describe() + " has no bytecode");
  return Decoder(Method, *Method.Code).run();
}
