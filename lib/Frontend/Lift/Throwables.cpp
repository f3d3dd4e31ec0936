//===- Throwables.cpp - The message and cause of an exception -------------===//
//
// The host repeats the construction of an exception that leaves the kernel, so
// the JDK's constructors only note what a handler may ask for.
//
//===----------------------------------------------------------------------===//

#include "Lift/Intrinsics.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static const FieldInfo &messageField(Program &P) {
  return P.hiddenField("message", ObjectDescriptor);
}

static const FieldInfo &causeField(Program &P) {
  return P.hiddenField("cause", ObjectDescriptor);
}

const FieldInfo &frontend::lateCauseField(Program &P) {
  return P.hiddenField("lateCause", ObjectDescriptor);
}

/// Gives the message of a constructor whose one parameter is not a string.
static Value *describeArgument(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  StringRef Type = Call.Types.Parameters.front();
  Value *Argument = Call.Arguments[1];
  StringRef Prefix =
      StringSwitch<StringRef>(isReference(Type) ? "" : Call.Method.Owner->Name)
          .Case("java/lang/IndexOutOfBoundsException", "Index out of range: ")
          .Case("java/lang/ArrayIndexOutOfBoundsException",
                "Array index out of range: ")
          .Case("java/lang/StringIndexOutOfBoundsException",
                "String index out of range: ")
          .Default("");
  Value *Text =
      E.make(StringClass,
             concatRecipe(json::Array{Prefix, operandHole(0, Type)}), Argument);
  return isReference(Type) && Type != ObjectDescriptor
             ? E.CreateSelect(E.CreateIsNull(Argument), E.null(), Text)
             : Text;
}

Value *frontend::emitThrowableConstructor(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  Value *Exception = Call.Arguments.front(), *Message = nullptr;
  for (auto [Type, Argument] :
       zip(Call.Types.Parameters, Call.Arguments.drop_front()))
    if (Type == "Ljava/lang/String;" && !Message)
      Message = Argument;
    else if (Type.starts_with("L") && Type != ObjectDescriptor &&
             E.P.isAssignable(classOfDescriptor(Type), ThrowableClass))
      E.putField(causeField(E.P), Exception, Argument);
  if (!Message && Call.Types.Parameters.size() == 1)
    Message = describeArgument(Call);
  if (Message)
    E.putField(messageField(E.P), Exception, Message);
  return nullptr;
}

Value *frontend::makeFailure(Emitter &E, const ObjectOp &Check,
                             ArrayRef<Value *> Operands) {
  Value *Exception = E.make(Check.Class, Check.Recipe, Operands);
  const json::Value &Message =
      Check.Recipe.getAsObject()->getArray("arguments")->front();
  if (Message != nullptr)
    E.putField(messageField(E.P), Exception,
               E.make(StringClass, Message, Operands));
  return Exception;
}

Value *frontend::emitGetMessage(const IntrinsicCall &Call) {
  return Call.E.getField(messageField(Call.E.P), Call.Arguments.front());
}

Value *frontend::emitGetCause(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  Value *Late = E.getField(lateCauseField(E.P), Call.Arguments.front());
  Value *Early = E.getField(causeField(E.P), Call.Arguments.front());
  return E.CreateSelect(E.CreateIsNull(Late), Early, Late);
}

Value *frontend::emitInitCause(const IntrinsicCall &Call) {
  Call.E.putField(lateCauseField(Call.E.P), Call.Arguments[0],
                  Call.Arguments[1]);
  return Call.Arguments[0];
}
