//===- Bytecode.h - A method's instructions, decoded ------------*- C++ -*-===//

#ifndef JVM2SPIRV_CLASSFILE_BYTECODE_H
#define JVM2SPIRV_CLASSFILE_BYTECODE_H

#include "jvm2spirv/ClassFile/ClassFile.h"

namespace jvm2spirv {

/// Enumerators are the mnemonics with a capital: Iadd, If_icmpeq, Dup2_x1.
enum class Opcode : uint8_t {
#define OPCODE(Name, Value, ...) Name = (Value),
#include "jvm2spirv/ClassFile/Opcodes.def"
};
StringRef getMnemonic(Opcode);

/// What an instruction does to the stack, in the notation of Opcodes.def.
struct StackEffect {
  StringRef Pops, Pushes;
};
StackEffect getStackEffect(Opcode);

/// Short and wide forms decode to the general one: iload_2 to Iload, iconst_3
/// and bipush to Sipush, ldc_w and ldc2_w to Ldc, goto_w to Goto, jsr_w to Jsr,
/// and tableswitch to Lookupswitch.
struct BytecodeInstruction {
  uint32_t Offset = 0;
  Opcode Op = Opcode::Nop;
  /// A local's slot, a pool index, an integer, newarray's type code, or the
  /// offset of a branch's target or of a switch's default.
  int32_t Operand = 0;
  int32_t Second = 0; ///< iinc's increment, or multianewarray's dimensions.
  std::vector<std::pair<int32_t, uint32_t>> Cases; ///< Distinct keys, targets.

  bool isBranch() const; ///< Operand is a target.
  bool fallsThrough() const;
};

/// Checks that targets and handlers lie on instructions, that slots are below
/// MaxLocals, that each pool index has a type that its instruction takes, and
/// that the last instruction does not fall through. Stack types are unchecked.
Expected<std::vector<BytecodeInstruction>> decode(const MethodInfo &);

/// The messages that the JVM gives a NullPointerException in one method:
/// "Cannot load from int array because \"this.a\" is null".
class NullMessages {
public:
  NullMessages(const MethodInfo &, ArrayRef<BytecodeInstruction>);
  ~NullMessages();
  /// Empty if the instruction at \p Offset dereferences nothing.
  std::string at(uint32_t Offset) const;

private:
  struct Producers;
  std::unique_ptr<Producers> Analysis;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_BYTECODE_H
