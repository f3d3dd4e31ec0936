//===- BytecodeTest.cpp - Decoding instructions ---------------------------===//

#include "jvm2spirv/ClassFile/Bytecode.h"
#include "TestClasses.h"

using namespace jvm2spirv;
using testing::HasSubstr;

namespace {
/// An opcode or an operand's byte.
struct Byte {
  Byte(Opcode Op) : Value(uint8_t(Op)) {}
  Byte(int Value) : Value(Value) {}
  uint8_t Value;
};
} // namespace

/// The instructions as text, or the error. The method has 300 locals.
static std::string listing(std::initializer_list<Byte> Code,
                           std::vector<ExceptionHandler> Handlers = {}) {
  std::vector<uint8_t> Bytes;
  for (Byte B : Code)
    Bytes.push_back(B.Value);
  ClassFile Class;
  Class.Name = "a/B";
  Class.Pool.Entries = {std::monostate(), int32_t(7), int64_t(8),
                        ClassEntry{"[[I"}, MethodEntry{"C", "<init>", "()V"}};
  MethodInfo Method;
  Method.Owner = &Class;
  Method.Name = "f";
  Method.Descriptor = "(I)V";
  Method.Code = MethodCode{10, 300, Bytes, std::move(Handlers)};

  auto Instructions = decode(Method);
  if (!Instructions)
    return errorOf(std::move(Instructions));
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  for (const BytecodeInstruction &I : *Instructions) {
    OS << getMnemonic(I.Op);
    if (I.Operand)
      OS << ' ' << I.Operand;
    if (I.Second)
      OS << ',' << I.Second;
    for (auto [Key, Target] : I.Cases)
      OS << ' ' << Key << ':' << Target;
    OS << ';';
  }
  return Text;
}

using enum Opcode;

TEST(Bytecode, ShortAndWideFormsBecomeGeneral) {
  EXPECT_EQ(listing({Iconst_m1, Bipush, 0x80, Sipush, 0xff, 0xfe, Dstore_3,
                     Ldc2_w, 0, 2, Return}),
            "sipush -1;sipush -128;sipush -2;dstore 3;ldc 2;return;");
  EXPECT_EQ(listing({Nop, Wide, Iinc, 1, 2, 0xfe, 0, Iinc, 200, 0xff, Goto_w,
                     0xff, 0xff, 0xff, 0xf7}),
            "nop;iinc 258,-512;iinc 200,-1;goto 1;");
}

TEST(Bytecode, TablesBecomeLookups) {
  EXPECT_EQ(listing({Nop,  Tableswitch, 0,    0,    0,    0,    0,     23, 0x7f,
                     0xff, 0xff,        0xfe, 0x7f, 0xff, 0xff, 0xff,  0,  0,
                     0,    0,           0,    0,    0,    23,   Return}),
            "nop;lookupswitch 24 2147483646:1 2147483647:24;return;");
}

TEST(Bytecode, RefusesCorruptCode) {
  EXPECT_EQ(listing({Nop, 0xfe}), "corrupt bytecode in a.B.f(int) at offset 1: "
                                  "the opcode is unknown");
  EXPECT_THAT(listing({Nop}), HasSubstr("runs off the end"));
  EXPECT_THAT(listing({Sipush, 0}), HasSubstr("ends inside"));
  EXPECT_THAT(listing({Wide, Iadd, Return}), HasSubstr("no wide form"));
  EXPECT_THAT(listing({Goto, 0, 1}), HasSubstr("not an instruction"));
  EXPECT_THAT(listing({Goto, 0xff, 0xff}), HasSubstr("not an instruction"));
  EXPECT_EQ(listing({Wide, Iload, 1, 43, Return}), "iload 299;return;");
  EXPECT_THAT(listing({Wide, Lload, 1, 43, Return}), HasSubstr("such local"));
  EXPECT_THAT(listing({Newarray, 3, Return}), HasSubstr("element type"));
  EXPECT_THAT(listing({Goto, 0, 0}, {{0, 2, 0, ""}}), HasSubstr("handler"));
}

TEST(Bytecode, RefusesCorruptSwitches) {
  EXPECT_THAT(listing({Tableswitch, 0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0, 0x7f,
                       0xff, 0xff, 0xff}),
              HasSubstr("ends inside"));
  EXPECT_THAT(listing({Lookupswitch, 0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0}),
              HasSubstr("number of cases"));
  EXPECT_THAT(listing({Lookupswitch,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       2,
                       0,
                       0,
                       0,
                       5,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       0,
                       5,
                       0,
                       0,
                       0,
                       0}),
              HasSubstr("do not ascend"));
}

TEST(Bytecode, RefusesConstantsOfTheWrongType) {
  for (const std::string &Text :
       {listing({Ldc, 2, Return}), listing({Ldc2_w, 0, 1, Return}),
        listing({Ldc, 9, Return}), listing({Getfield, 0, 4, Return}),
        listing({Invokestatic, 0, 4, Return}), listing({New, 0, 3, Return}),
        listing({Multianewarray, 0, 3, 3, Return})})
    EXPECT_THAT(Text, HasSubstr("wrong type"));
}
