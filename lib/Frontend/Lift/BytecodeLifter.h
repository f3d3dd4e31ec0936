//===- BytecodeLifter.h - Simulates the operand stack -----------*- C++ -*-===//
//
// Within a block the stack holds SSA values. Locals, and the stack between
// blocks, live in allocas that LLVM promotes, so any control flow works.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LIFT_BYTECODELIFTER_H
#define JVM2SPIRV_LIB_FRONTEND_LIFT_BYTECODELIFTER_H

#include "Lift/Emitter.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include <map>

namespace jvm2spirv::frontend {

class BytecodeLifter {
public:
  BytecodeLifter(Emitter &E, const MethodInfo &Method, const MethodCode &Code,
                 ArrayRef<BytecodeInstruction> Instructions);

  /// Emits the body from the entry block on. After an error it is garbage.
  Error lift(ArrayRef<Value *> Arguments);

private:
  using Instr = BytecodeInstruction;

  struct Block {
    llvm::BasicBlock *Start = nullptr;
    SmallVector<llvm::Type *, 2> Stack; ///< On entry.
  };

  // BytecodeLifter.cpp: the frame and control flow.
  void fail(const Twine &Reason);
  void push(Value *);
  Value *pop(llvm::Type *);
  Value *pop(StringRef Descriptor) { return pop(E.P.stackType(Descriptor)); }
  SmallVector<Value *> popAll(ArrayRef<StringRef> Descriptors);
  llvm::AllocaInst *variable(int Slot, llvm::Type *);
  size_t indexOf(uint32_t Offset) const;
  llvm::BasicBlock *edgeTo(uint32_t Offset);
  llvm::BasicBlock *landingPadAt(uint32_t Offset);
  void liftBlock(uint32_t Offset);
  bool liftFrameAccess(const Instr &);
  bool liftControlFlow(const Instr &);
  Value *popCondition(Opcode);
  bool returnsAtOnce(const Instr &Call) const;

  // Arithmetic.cpp
  bool liftArithmetic(const Instr &);

  // Objects.cpp
  bool liftObjectAccess(const Instr &);
  void checkNotNull(Value *, const Instr &);
  Value *loadConstant(size_t Index);
  void liftField(const Instr &);
  void liftElement(const Instr &, StringRef Descriptor, bool IsStore);
  void liftNewArray(const Instr &, StringRef Class, unsigned Dimensions);
  void liftCall(const Instr &);

  Emitter &E;
  const MethodInfo &Method;
  const MethodCode &Code;
  const ConstantPool &Pool;
  ArrayRef<Instr> Instructions;
  NullMessages Nulls;

  /// A long or a double is followed by a null, so that slots can be counted.
  SmallVector<Value *> Stack;
  llvm::DenseMap<std::pair<int, llvm::Type *>, llvm::AllocaInst *> Variables;
  llvm::DenseMap<uint32_t, Block> Blocks; ///< Has a key for each leader.
  SmallVector<uint32_t> Pending;
  std::map<std::vector<const ExceptionHandler *>, llvm::BasicBlock *> Pads;
  uint32_t Current = 0;
  std::string Failure;
};

/// Converts between primitive stack types as a Java cast does.
Value *convertPrimitive(Emitter &, Value *, llvm::Type *To);

/// If the constructor is an exception's, records its arguments, so that the
/// host can call it again.
void rememberConstruction(Emitter &, const MethodEntry &Constructor,
                          ArrayRef<Value *> Arguments);

/// Emits an invokedynamic of \p Class, whose entry in the pool is at \p Index.
Value *emitDynamicCall(Emitter &, const ClassFile &Class, unsigned Index,
                       ArrayRef<Value *> Arguments);
/// The same, where the bootstrap method is LambdaMetafactory's.
Expected<Value *> emitLambda(Emitter &, const ClassFile &Class, unsigned Index,
                             ArrayRef<Value *> Captured);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LIFT_BYTECODELIFTER_H
