//===- Emitter.h - An IRBuilder that speaks Java ----------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LIFT_EMITTER_H
#define JVM2SPIRV_LIB_FRONTEND_LIFT_EMITTER_H

#include "Program.h"
#include "llvm/IR/IRBuilder.h"

namespace jvm2spirv::frontend {

using llvm::Value;

enum class Binding : uint8_t { Static, Special, Virtual };

/// Values have their stack types. Methods that emit control flow need the
/// insertion point at the end of a block.
class Emitter : public llvm::IRBuilder<> {
public:
  explicit Emitter(Program &P);

  Program &P;
  /// Where an exception goes, or null if it leaves the method.
  llvm::BasicBlock *LandingPad = nullptr;

  llvm::CallBase *emit(ObjectOp, llvm::Type *Result, ArrayRef<Value *> = {});
  /// Gives a value of type \p Result, so that lifting can go on.
  Value *refuse(llvm::Type *Result, const Twine &Message, const Twine &Help);
  Value *refuse(llvm::Type *Result, Error);

  llvm::BasicBlock *createBlock();
  Value *null() const;
  /// Emits `Condition ? Then() : Else()`. Both give null, or both a value.
  Value *choose(Value *Condition, llvm::function_ref<Value *()> Then,
                llvm::function_ref<Value *()> Else);
  /// Emits `for (int i = 0; i < Count; i++) Body(i)`.
  void repeat(Value *Count, llvm::function_ref<void(Value *)> Body);

  /// Converts between a stack type and the type in memory.
  Value *toStorage(Value *, StringRef Descriptor);
  Value *fromStorage(Value *, StringRef Descriptor);
  /// Drops the bits that a narrower type than int cannot hold.
  Value *normalise(Value *V, StringRef Descriptor) {
    return fromStorage(toStorage(V, Descriptor), Descriptor);
  }

  /// Throws a \p Class with the message unless \p Holds.
  void require(Value *Holds, StringRef Class, llvm::json::Value Message,
               ArrayRef<Value *> Operands = {});
  /// The same, for the checks that the user may turn off.
  void check(Value *Holds, StringRef Class, llvm::json::Value Message,
             ArrayRef<Value *> Operands = {});
  void checkNotNull(Value *Object, StringRef Message = {});
  void checkIndex(Value *Index, Value *Length, StringRef Class);
  void checkElement(Value *Array, Value *Index);
  Value *checkCast(Value *Object, StringRef Class);
  /// Ends the block.
  void throwObject(Value *Exception);

  Value *isInstance(Value *Object, StringRef Class);
  Value *getField(const FieldInfo &, Value *Object);
  void putField(const FieldInfo &, Value *Object, Value *V);
  Value *newObject(StringRef Class);
  Value *newArray(StringRef Class, ArrayRef<Value *> Lengths,
                  AddressSpace = AddressSpace::Private);
  Value *length(Value *Array);
  Value *literal(StringRef Class, StringRef Text);
  Value *make(StringRef Class, llvm::json::Value Recipe, ArrayRef<Value *>);
  Value *box(Value *, StringRef Descriptor);

  /// Gives the result, which is void-typed or null if there is none. The
  /// receiver is not checked.
  Value *invoke(Binding, const MethodEntry &, ArrayRef<Value *> Arguments,
                bool IsTail = false);
  Value *invoke(Binding, const MethodInfo &, ArrayRef<Value *> Arguments,
                bool IsTail = false);
};

/// The hole in a recipe for an operand of the given Java type.
llvm::json::Value operandHole(unsigned Number, StringRef Descriptor);
/// The recipe that joins \p Parts into a string.
llvm::json::Value concatRecipe(llvm::json::Array Parts);
/// The recipe of an exception with a message, or none if that is null.
llvm::json::Value exceptionRecipe(StringRef Class, llvm::json::Value Message);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LIFT_EMITTER_H
