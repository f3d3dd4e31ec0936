//===- ObjectOp.h - Java's operations on objects, as calls ------*- C++ -*-===//
//
// Until the whole kernel is known, a reference is an opaque pointer and what
// Java does with one is a call to a declaration that stands for an ObjectOp.
// None of them checks its operands: a Check comes first.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_FRONTEND_OBJECTOP_H
#define JVM2SPIRV_LIB_FRONTEND_OBJECTOP_H

#include "jvm2spirv/ClassFile/ClassFile.h"
#include "jvm2spirv/Interface/Shape.h"

namespace jvm2spirv::frontend {

enum class OpKind : uint8_t {
  Kernel,    ///< () gives the kernel object.
  Literal,   ///< () gives the one object of Class that Text names.
  ClassOf,   ///< (object) gives a Literal.
  GetField,  ///< (object), or () for a static.
  PutField,  ///< (object, value), or (value) for a static.
  New,       ///< () is a row of a table if its Space is global.
  NewArray,  ///< (lengths...), in Space.
  Make,      ///< (operands...) gives an object that the host makes by Recipe.
  Length,    ///< (array)
  Load,      ///< (array, index)
  Store,     ///< (array, index, value)
  Storable,  ///< (array, object) says whether the array can hold the object.
  Test,      ///< (object) says whether it passes the Filter.
  Narrow,    ///< (object) gives it back; it is known to pass the Filter.
  Require,   ///< (array) must be in Space, as what Text names asks.
  Call,      ///< (arguments...) runs Method.
  Dispatch,  ///< (arguments...) runs what Method selects on the first.
  Check,     ///< (holds, operands...) throws what Recipe makes, or goes on.
  Throw,     ///< (exception)
  Print,     ///< (stream, operands...) prints what Recipe makes.
  Atomic,    ///< (operation, target, position, value)
  Exchange,  ///< (expected, target, position, value)
  Peek,      ///< (memory, offset)
  Poke,      ///< (memory, offset, value)
  Column,    ///< (columns) gives the Memory at Index.
  GetStruct, ///< (storage, index)
  PutStruct, ///< (storage, index, object)
  Absent,    ///< () stands for a struct's field that stays on the host.
  PassId,    ///< ()
  Refuse,    ///< () is an error if it can be reached, for the reason in Text.
};

/// A condition on the exact class of an object.
enum class Filter : uint8_t {
  InstanceOf, ///< Of Class.
  CastsTo,    ///< The same, or null.
  Selects,    ///< A call to Method runs Target. It is never asked of null.
};

struct ObjectOp {
  OpKind Kind;
  StringRef Class;
  const FieldInfo *Field = nullptr;
  const MethodInfo *Method = nullptr, *Target = nullptr;
  Filter Condition = Filter::InstanceOf;
  bool Negated = false; ///< Of the Condition.
  bool IsTail = false;  ///< The caller returns a call's result at once.
  AddressSpace Space = AddressSpace::Private;
  unsigned Index = 0;
  StringRef Text, Help;
  /// As in docs/interface.md, with holes: {"operand": n, "as": descriptor},
  /// {"classOf": n}, and {"spread": n} for the elements of an array.
  llvm::json::Value Recipe = nullptr;

  bool mayThrow() const {
    return Kind == OpKind::Call || Kind == OpKind::Dispatch ||
           Kind == OpKind::Check || Kind == OpKind::Throw ||
           Kind == OpKind::PutStruct;
  }
};

/// The operations of org.jvm2spirv.core.device.Atomics, by their numbers.
enum class AtomicKind : uint8_t { Get, Exchange, Add, Min, Max, And, Or, Xor };

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_OBJECTOP_H
