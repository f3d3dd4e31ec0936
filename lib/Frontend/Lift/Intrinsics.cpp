//===- Intrinsics.cpp - Methods whose bytecode is not used ----------------===//

#include "Lift/Intrinsics.h"
#include "Annotations.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static Value *emitNothing(const IntrinsicCall &Call) {
  Type *Result = Call.resultType();
  return Result->isVoidTy() ? nullptr : Constant::getNullValue(Result);
}

static Value *emitReceiver(const IntrinsicCall &Call) {
  return Call.Arguments.front();
}

static Value *emitTrue(const IntrinsicCall &Call) { return Call.E.getInt32(1); }

template <bool DeviceTraits::*Trait>
static Value *emitTrait(const IntrinsicCall &Call) {
  return Call.E.getInt32(Call.E.P.Options.Device.*Trait);
}

template <OpKind Kind> static Value *emitOp(const IntrinsicCall &Call) {
  return Call.E.emit({Kind}, Call.resultType(), Call.Arguments);
}

template <Operation Op> static Value *emitOperation(const IntrinsicCall &Call) {
  return createOperation(Call.E, Op, Call.Arguments);
}

/// Asks for all three dimensions: two go away once the dimension is known.
template <Operation Op> static Value *emitQuery(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  Value *Dimension = Call.Arguments[0];
  E.checkIndex(Dimension, E.getInt32(3),
               "java/lang/ArrayIndexOutOfBoundsException");
  Value *Result = createOperation(E, Op, E.getInt32(0));
  for (unsigned D : {1, 2})
    Result = E.CreateSelect(E.CreateICmpEQ(Dimension, E.getInt32(D)),
                            createOperation(E, Op, E.getInt32(D)), Result);
  return Result;
}

static Value *emitBallot(const IntrinsicCall &Call) {
  return createOperation(Call.E, Operation::SubGroupBallot,
                         Call.E.CreateIsNotNull(Call.Arguments[0]));
}

static Value *emitLocalArray(const IntrinsicCall &Call) {
  return Call.E.newArray(Call.Types.Result, Call.Arguments,
                         AddressSpace::Local);
}

/// \p Place is an array and an index, a Memory and an offset, or an object.
static Value *emitAtomic(const IntrinsicCall &Call, OpKind Kind, Value *First,
                         ArrayRef<Value *> Place, StringRef Descriptor) {
  Emitter &E = Call.E;
  ObjectOp Op{Kind};
  E.checkNotNull(Place[0]);
  if (Place.size() == 1)
    Op.Field = E.P.valueField(classOfDescriptor(Descriptor));
  else if (Descriptor.starts_with("["))
    E.checkElement(Place[0], Place[1]);
  Value *Position = Place.size() == 1 ? E.getInt32(0) : Place[1];
  return E.emit(Op, Call.resultType(),
                {First, Place[0], Position, Call.Arguments.back()});
}

static Value *emitAtomicUpdate(const IntrinsicCall &Call) {
  return emitAtomic(Call, OpKind::Atomic, Call.Arguments.front(),
                    Call.Arguments.drop_front().drop_back(),
                    Call.Types.Parameters[1]);
}

static Value *emitCompareAndExchange(const IntrinsicCall &Call) {
  return emitAtomic(Call, OpKind::Exchange, Call.Arguments.drop_back().back(),
                    Call.Arguments.drop_back(2), Call.Types.Parameters[0]);
}

static Value *emitPeek(const IntrinsicCall &Call) {
  return Call.E.emit({OpKind::Peek, Call.Types.Result}, Call.resultType(),
                     Call.Arguments);
}

static Value *emitPoke(const IntrinsicCall &Call) {
  return Call.E.emit({OpKind::Poke, Call.Types.Parameters.back()},
                     Call.resultType(), Call.Arguments);
}

static Value *callLLVM(const IntrinsicCall &Call, Intrinsic::ID ID) {
  SmallVector<Value *> Operands(Call.Arguments);
  // Java defines these for every operand.
  if (ID == Intrinsic::abs || ID == Intrinsic::ctlz || ID == Intrinsic::cttz)
    Operands.push_back(Call.E.getFalse());
  Value *Result = Call.E.CreateIntrinsic(ID, Operands[0]->getType(), Operands);
  return Call.E.CreateTrunc(Result, Call.resultType());
}

template <Intrinsic::ID ID> static Value *emitLLVM(const IntrinsicCall &Call) {
  return callLLVM(Call, ID);
}

template <Intrinsic::ID Integer, Intrinsic::ID Floating>
static Value *emitByType(const IntrinsicCall &Call) {
  return callLLVM(Call, Call.resultType()->isIntegerTy() ? Integer : Floating);
}

static Value *emitBitCast(const IntrinsicCall &Call) {
  return Call.E.CreateBitCast(Call.Arguments[0], Call.resultType());
}

static Value *emitLibraryMath(const IntrinsicCall &Call) {
  StringRef Name = Call.Method.Name;
  Name.consume_front("IEEE");
  return createMathCall(Call.E, Name, Call.Arguments);
}

static Value *emitBox(const IntrinsicCall &Call) {
  return Call.E.box(Call.Arguments[0], Call.Types.Parameters[0]);
}

static Value *emitCheckIndex(const IntrinsicCall &Call) {
  Call.E.checkIndex(Call.Arguments[0], Call.Arguments[1],
                    "java/lang/IndexOutOfBoundsException");
  return Call.Arguments[0];
}

Value *frontend::cloneArray(Emitter &E, StringRef Class, Value *Array) {
  Value *Length = E.length(Array);
  Value *Copy = E.newArray(Class, Length);
  E.repeat(Length, [&](Value *I) {
    Value *Element =
        E.emit({OpKind::Load}, E.P.stackType(Class.drop_front()), {Array, I});
    E.emit({OpKind::Store}, E.getVoidTy(), {Copy, I, Element});
  });
  return Copy;
}

namespace {
struct IntrinsicRow {
  StringLiteral Class, Names, Descriptor;
  Value *(*Emit)(const IntrinsicCall &);
};
struct ForbiddenRow {
  StringLiteral Class, Names, Reason, Help;
};
} // namespace

static constexpr IntrinsicRow IntrinsicRows[] = {
#define INTRINSIC(Class, Names, Descriptor, Emit)                              \
  {Class, Names, Descriptor, Emit},
#include "Lift/Intrinsics.def"
};
static constexpr std::pair<StringLiteral, StringLiteral> SubstituteRows[] = {
#define SUBSTITUTE(Class, Ours) {Class, "org/jvm2spirv/core/device/" Ours},
#include "Lift/Intrinsics.def"
};
static constexpr ForbiddenRow ForbiddenRows[] = {
#define FORBIDDEN(Class, Names, Reason, Help) {Class, Names, Reason, Help},
#include "Lift/Intrinsics.def"
};

static bool matches(StringRef Pattern, StringRef Text) {
  return Pattern.consume_back("*") ? Text.starts_with(Pattern)
                                   : Text == Pattern;
}

static bool isListed(StringRef Names, StringRef Name) {
  return Names == "*" || is_contained(split(Names, ' '), Name);
}

static const ForbiddenRow *findForbidden(StringRef Class, StringRef Name) {
  for (const ForbiddenRow &Row : ForbiddenRows)
    if (matches(Row.Class, Class) && isListed(Row.Names, Name))
      return &Row;
  return nullptr;
}

Value *frontend::refuseForbidden(Emitter &E, const MethodEntry &Callee) {
  const ForbiddenRow *Row = findForbidden(Callee.Class, Callee.Name);
  if (!Row)
    return nullptr;
  return E.refuse(
      E.P.stackType(splitMethodDescriptor(Callee.Descriptor).Result),
      "cannot call " +
          describeMethod(Callee.Class, Callee.Name, Callee.Descriptor) +
          " in a kernel: " + Row->Reason,
      Row->Help);
}

bool frontend::isNeverDispatched(const MethodInfo &Method) {
  // A user's class may implement an interface, such as Closeable, harmlessly.
  return !Method.Owner->is(AccInterface) &&
         findForbidden(Method.Owner->Name, "");
}

static const MethodInfo *findSubstitute(Program &P, const MethodInfo &Method) {
  for (auto [Class, Ours] : SubstituteRows) {
    if (Class != Method.Owner->Name)
      continue;
    std::string Descriptor = Method.Descriptor.str();
    if (!Method.is(AccStatic))
      Descriptor.insert(1, descriptorOfClass(Class));
    Expected<const ClassFile &> File = P.Classes.load(Ours);
    if (File)
      return File->findMethod(Method.Name, Descriptor);
    consumeError(File.takeError());
  }
  return nullptr;
}

/// Whether the device's library has \p Name for a method of this type.
static bool isLibraryMath(StringRef Name, const MethodDescriptor &Types) {
  return getMathArity(Name) == Types.Parameters.size() &&
         (Types.Result == "F" || Types.Result == "D") &&
         all_of(Types.Parameters,
                [&](StringRef T) { return T == Types.Result; });
}

/// The name in Java of a function of OpenCL C.
static std::string javaNameOf(StringRef Builtin) {
  return StringSwitch<std::string>(Builtin)
      .Case("fabs", "abs")
      .Case("copysign", "copySign")
      .Case("degrees", "toDegrees")
      .Case("radians", "toRadians")
      .Case("ldexp", "scalb")
      .Case("powr", "pow")
      .Default(convertToCamelFromSnakeCase(Builtin));
}

static Value *emitMapped(const IntrinsicCall &Call, StringRef Builtin) {
  ArrayRef<Value *> Operands =
      Call.Arguments.take_back(Call.Types.Parameters.size());
  if (!Builtin.consume_front("native_"))
    Builtin.consume_front("half_");
  if (isLibraryMath(Builtin, Call.Types))
    return createMathCall(Call.E, Builtin, Operands);

  std::string Name = javaNameOf(Builtin);
  for (StringRef Class :
       {StringRef("org/jvm2spirv/core/device/BuiltIns"),
        StringRef("java/lang/Math"), StringRef(AparapiKernelClass)}) {
    Expected<const MethodInfo &> Known = Call.E.P.Classes.resolve(
        MethodEntry{Class, Name, Call.Method.Descriptor});
    if (!Known)
      consumeError(Known.takeError());
    else if (Known->is(AccStatic))
      return Call.E.invoke(Binding::Static, *Known, Operands);
    else if (!Call.Method.is(AccStatic))
      return Call.E.invoke(Binding::Special, *Known, Call.Arguments);
  }
  return Call.E.refuse(
      Call.resultType(),
      "cannot map " + describeMethod(Call.Method) + " to the built-in " +
          Builtin + ": there is none of that name and type",
      "remove @OpenCLMapping, and the method's body is compiled");
}

std::optional<Value *> frontend::emitIntrinsic(Emitter &E,
                                               const MethodInfo &Method,
                                               ArrayRef<Value *> Arguments) {
  StringRef Class = Method.Owner->Name;
  IntrinsicCall Call{E, Method, Arguments,
                     splitMethodDescriptor(Method.Descriptor)};
  if (isHostOnly(Method) && Call.Types.Result == "V")
    return emitNothing(Call);
  if (StringRef Builtin = getMappedBuiltin(Method); !Builtin.empty())
    return emitMapped(Call, Builtin);
  if (Class == "org/jvm2spirv/core/device/DeviceMath" &&
      isLibraryMath(Method.Name, Call.Types))
    return emitLibraryMath(Call);
  // ecj fills the table of a switch on an enum at first use. The host does
  // that.
  if (Method.Name.starts_with("$SWITCH_TABLE$") && Method.Descriptor == "()[I")
    if (const FieldInfo *Table = Method.Owner->findField(Method.Name, "[I");
        Table && Table->is(AccStatic))
      return E.getField(*Table, nullptr);
  if (Method.Name == "<init>" && Class.starts_with("java/") &&
      E.P.isAssignable(Class, ThrowableClass))
    return emitThrowableConstructor(Call);

  for (const IntrinsicRow &Row : IntrinsicRows)
    if (Row.Class == Class && isListed(Row.Names, Method.Name) &&
        matches(Row.Descriptor, Method.Descriptor))
      return Row.Emit(Call);
  if (const MethodInfo *Ours = findSubstitute(E.P, Method))
    return E.invoke(Binding::Static, *Ours, Arguments);
  if (Value *Refused =
          refuseForbidden(E, {Class, Method.Name, Method.Descriptor}))
    return Refused;
  return std::nullopt;
}
