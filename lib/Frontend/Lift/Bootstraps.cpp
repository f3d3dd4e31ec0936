//===- Bootstraps.cpp - What invokedynamic would link to ------------------===//
//
// A bootstrap method cannot run on a device, so this does the work of those
// that compilers use: lambdas, concatenation, pattern switches and records.
//
//===----------------------------------------------------------------------===//

#include "Lift/BytecodeLifter.h"
#include "Lift/Intrinsics.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

namespace {
struct DynamicCall {
  Emitter &E;
  const ClassFile &Class;
  StringRef Name;
  MethodDescriptor Types;
  ArrayRef<uint16_t> Static; ///< The bootstrap method's arguments.
  ArrayRef<Value *> Arguments;
};
} // namespace

static Error corrupt() {
  return createStringError("the arguments of a bootstrap method are corrupt");
}

/// In a template, \1 stands for the next argument and \2 for the next constant.
static Expected<Value *> emitConcat(const DynamicCall &Call, bool HasTemplate) {
  ArrayRef<uint16_t> Constants = Call.Static;
  auto NextConstant = [&]() -> const StringEntry * {
    if (Constants.empty())
      return nullptr;
    Constants = Constants.drop_front();
    return Call.Class.Pool.get<StringEntry>(Constants.data()[-1]);
  };
  std::string Plain(Call.Arguments.size(), '\1');
  StringEntry Implied{Plain};
  const StringEntry *Template = HasTemplate ? NextConstant() : &Implied;
  if (!Template || !isReference(Call.Types.Result) ||
      Template->Text.count('\1') != Call.Arguments.size())
    return corrupt();

  json::Array Parts;
  unsigned Number = 0;
  for (StringRef Rest = Template->Text; !Rest.empty();) {
    StringRef Part =
        Rest.take_front(std::max<size_t>(1, Rest.find_first_of("\1\2")));
    Rest = Rest.drop_front(Part.size());
    if (Part == "\1") {
      Parts.push_back(operandHole(Number, Call.Types.Parameters[Number]));
      ++Number;
    } else if (Part != "\2") {
      Parts.push_back(json::fixUTF8(Part));
    } else if (const StringEntry *Constant = NextConstant()) {
      Parts.push_back(json::fixUTF8(Constant->Text));
    } else {
      return corrupt();
    }
  }
  return Call.E.make(StringClass, concatRecipe(std::move(Parts)),
                     Call.Arguments);
}

/// The last static argument of a dynamic constant's bootstrap method, or the
/// one \p Back before it.
static uint16_t lastArgument(const ClassFile &Class, uint16_t Index,
                             size_t Back = 0) {
  const auto *Dynamic = Class.Pool.get<DynamicEntry>(Index);
  if (!Dynamic)
    return 0;
  ArrayRef<uint16_t> All = Class.BootstrapMethods[Dynamic->Bootstrap].Arguments;
  return Back < All.size() ? All.drop_back(Back).back() : 0;
}

static Expected<Value *> isEnumConstant(Emitter &E, Value *Object,
                                        StringRef Enum, StringRef Name) {
  Expected<const FieldInfo &> Constant =
      E.P.Classes.resolve(FieldEntry{Enum, Name, descriptorOfClass(Enum)});
  if (!Constant)
    return Constant.takeError();
  return E.CreateICmpEQ(Object, E.getField(*Constant, nullptr));
}

static Value *isBoxOf(Emitter &E, Value *Object, int32_t Label) {
  Value *Matches = E.getFalse();
  for (StringRef Descriptor : {"I", "C", "S", "B"}) {
    StringRef Class = getBoxClass(Descriptor);
    const FieldInfo *Field = E.P.valueField(Class);
    if (!Field)
      continue;
    auto Compare = [&] {
      Value *Box = E.emit({OpKind::Narrow, Class}, E.P.ReferenceType, Object);
      return E.CreateICmpEQ(E.getField(*Field, Box), E.getInt32(Label));
    };
    Matches =
        E.choose(E.isInstance(Object, Class), Compare, [&] { return Matches; });
  }
  return Matches;
}

static Expected<Value *> matchesLabel(const DynamicCall &Call, uint16_t Label,
                                      bool OnEnum) {
  Emitter &E = Call.E;
  const ConstantPool &Pool = Call.Class.Pool;
  Value *Object = Call.Arguments[0];
  if (const auto *Class = Pool.get<ClassEntry>(Label))
    return E.isInstance(Object, Class->Name);
  if (const auto *Number = Pool.get<int32_t>(Label))
    return isBoxOf(E, Object, *Number);
  if (const auto *Name = Pool.get<StringEntry>(Label)) {
    if (OnEnum)
      return isEnumConstant(
          E, Object, classOfDescriptor(Call.Types.Parameters[0]), Name->Text);
    return E.refuse(E.getInt1Ty(),
                    "cannot switch on a string in a kernel: " + NoStrings,
                    "switch on a number or an enum");
  }
  // A qualified enum constant: EnumDesc.of(ClassDesc.of(class), name).
  const auto *Name = Pool.get<StringEntry>(lastArgument(Call.Class, Label));
  const auto *Enum = Pool.get<StringEntry>(
      lastArgument(Call.Class, lastArgument(Call.Class, Label, 1)));
  if (!Name || !Enum || Enum->Text.empty())
    return corrupt();
  std::string Class = Enum->Text.str();
  std::ranges::replace(Class, '.', '/');
  return isEnumConstant(E, Object, Class, Name->Text);
}

/// The first label from the restart index on that matches; -1 for null.
static Expected<Value *> emitSwitch(const DynamicCall &Call, bool OnEnum) {
  Emitter &E = Call.E;
  if (Call.Arguments.size() != 2 || !isReference(Call.Types.Parameters[0]) ||
      Call.Types.Parameters[1] != "I" || Call.Types.Result != "I")
    return corrupt();
  Value *Result = E.getInt32(Call.Static.size());
  for (size_t I = Call.Static.size(); I-- > 0;) {
    Expected<Value *> Matches = matchesLabel(Call, Call.Static[I], OnEnum);
    if (!Matches)
      return Matches;
    Value *Counts = E.CreateICmpSLE(Call.Arguments[1], E.getInt32(I));
    Result =
        E.CreateSelect(E.CreateAnd(*Matches, Counts), E.getInt32(I), Result);
  }
  return E.CreateSelect(E.CreateIsNull(Call.Arguments[0]), E.getInt32(-1),
                        Result);
}

/// Gives 1 or 0.
static Value *areEqual(Emitter &E, Value *A, Value *B, StringRef Descriptor) {
  auto ToInt = [&](Value *Flag) { return E.CreateZExt(Flag, E.getInt32Ty()); };
  if (!isReference(Descriptor)) {
    StringRef Compare = E.P.save("(" + Descriptor + Descriptor + ")I");
    return ToInt(E.CreateIsNull(
        E.invoke(Binding::Static, {getBoxClass(Descriptor), "compare", Compare},
                 {A, B})));
  }
  Value *Same = E.CreateICmpEQ(A, B);
  return E.choose(
      E.CreateOr(Same, E.CreateIsNull(A)), [&] { return ToInt(Same); },
      [&] {
        return E.invoke(Binding::Virtual,
                        {"java/lang/Object", "equals", "(Ljava/lang/Object;)Z"},
                        {A, B});
      });
}

static Value *hashOf(Emitter &E, Value *V, StringRef Descriptor) {
  if (!isReference(Descriptor))
    return E.invoke(Binding::Static,
                    {getBoxClass(Descriptor), "hashCode",
                     E.P.save("(" + Descriptor + ")I")},
                    V);
  return E.choose(
      E.CreateIsNull(V), [&] { return E.getInt32(0); },
      [&] {
        return E.invoke(Binding::Virtual,
                        {"java/lang/Object", "hashCode", "()I"}, V);
      });
}

static Expected<Value *> emitRecordMethod(const DynamicCall &Call) {
  Emitter &E = Call.E;
  if (Call.Name == "toString")
    return E.refuse(E.P.stackType(Call.Types.Result),
                    "cannot call a record's toString() in a kernel: " +
                        NoStrings,
                    NoStringsHelp);
  bool IsEquals = Call.Name == "equals";
  if (Call.Static.size() < 2 || Call.Arguments.size() != (IsEquals ? 2 : 1) ||
      !all_of(Call.Types.Parameters, isReference) ||
      E.P.stackType(Call.Types.Result) != E.getInt32Ty())
    return corrupt();

  Value *Self = Call.Arguments.front(), *Other = Call.Arguments.back();
  Value *Result = E.getInt32(0);
  if (IsEquals) {
    Result = E.CreateZExt(E.isInstance(Other, Call.Class.Name), E.getInt32Ty());
    Other = E.emit({OpKind::Narrow, Call.Class.Name}, E.P.ReferenceType, Other);
  }
  for (uint16_t Index : Call.Static.drop_front(2)) {
    const auto *Getter = Call.Class.Pool.get<MethodHandleEntry>(Index);
    const FieldInfo *Field =
        Getter ? Call.Class.findField(Getter->Name, Getter->Descriptor)
               : nullptr;
    if (!Field)
      return corrupt();
    Value *Own = E.getField(*Field, Self);
    auto Compare = [&] {
      return areEqual(E, Own, E.getField(*Field, Other), Field->Descriptor);
    };
    Result = IsEquals ? E.choose(E.CreateIsNotNull(Result), Compare,
                                 [&] { return Result; })
                      : E.CreateAdd(E.CreateMul(Result, E.getInt32(31)),
                                    hashOf(E, Own, Field->Descriptor));
  }
  return Result;
}

Value *frontend::emitDynamicCall(Emitter &E, const ClassFile &Class,
                                 unsigned Index, ArrayRef<Value *> Arguments) {
  const InvokeDynamicEntry &Site = *Class.Pool.get<InvokeDynamicEntry>(Index);
  const BootstrapMethod &Bootstrap = Class.BootstrapMethods[Site.Bootstrap];
  DynamicCall Call{E,
                   Class,
                   Site.Name,
                   splitMethodDescriptor(Site.Descriptor),
                   Bootstrap.Arguments,
                   Arguments};
  Type *Ty = E.P.stackType(Call.Types.Result);

  auto Link = [&]() -> Expected<Value *> {
    const auto *Handle = Class.Pool.get<MethodHandleEntry>(Bootstrap.Handle);
    if (!Handle)
      return corrupt();
    if (Handle->Class == "java/lang/invoke/LambdaMetafactory")
      return emitLambda(E, Class, Index, Arguments);
    if (Handle->Class == "java/lang/invoke/StringConcatFactory")
      return emitConcat(Call, Handle->Name == "makeConcatWithConstants");
    if (Handle->Class == "java/lang/runtime/SwitchBootstraps")
      return emitSwitch(Call, Handle->Name == "enumSwitch");
    if (Handle->Class == "java/lang/runtime/ObjectMethods")
      return emitRecordMethod(Call);
    return E.refuse(Ty,
                    "cannot link the dynamic call " + Site.Name +
                        " in a kernel: its bootstrap method " +
                        simpleName(Handle->Class) + "." + Handle->Name +
                        " needs the JVM",
                    "call a statically typed method");
  };
  Expected<Value *> Result = Link();
  return Result ? *Result : E.refuse(Ty, Result.takeError());
}
