//===- Lambdas.cpp - The classes that LambdaMetafactory would spin --------===//

#include "Lift/BytecodeLifter.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Boxes, unboxes, widens or casts.
static Value *adapt(Emitter &E, Value *V, StringRef From, StringRef To) {
  if (From == To)
    return V;
  if (!isReference(From))
    return isReference(To) ? E.box(V, From)
                           : convertPrimitive(E, V, E.P.stackType(To));
  if (isReference(To))
    return E.checkCast(V, classOfDescriptor(To));

  StringRef Boxed = getBoxedDescriptor(classOfDescriptor(From));
  if (Boxed.empty())
    Boxed = To;
  V = E.checkCast(V, getBoxClass(Boxed));
  E.checkNotNull(V);
  const FieldInfo *Field = E.P.valueField(getBoxClass(Boxed));
  return Field ? adapt(E, E.getField(*Field, V), Boxed, To)
               : Constant::getNullValue(E.P.stackType(To));
}

namespace {
/// The method of a lambda's class, which calls the implementation.
struct Forwarder {
  const MethodInfo &Declared;
  StringRef Instantiated; ///< Its descriptor before erasure.
  MethodHandleEntry Target;

  Value *operator()(Emitter &E, ArrayRef<Value *> Arguments) const;
};
} // namespace

Value *Forwarder::operator()(Emitter &E, ArrayRef<Value *> Arguments) const {
  MethodDescriptor Erased = splitMethodDescriptor(Declared.Descriptor);
  MethodDescriptor Exact = splitMethodDescriptor(Instantiated);
  MethodDescriptor Wanted = splitMethodDescriptor(Target.Descriptor);
  StringRef Owner = E.P.save(descriptorOfClass(Target.Class));
  bool IsStatic = Target.Kind == HandleKind::InvokeStatic;
  bool IsNew = Target.Kind == HandleKind::NewInvokeSpecial;
  if (IsNew)
    Wanted.Result = Owner;
  else if (!IsStatic)
    Wanted.Parameters.insert(Wanted.Parameters.begin(), Owner);

  ArrayRef<FieldInfo> Captures = Declared.Owner->Fields;
  if (Exact.Parameters.size() != Erased.Parameters.size() ||
      Wanted.Parameters.size() != Captures.size() + Erased.Parameters.size() ||
      (Wanted.Result == "V" && Erased.Result != "V"))
    return E.refuse(E.P.stackType(Erased.Result),
                    createStringError("a lambda does not fit its interface"));

  SmallVector<Value *> Passed;
  auto Pass = [&](Value *V, StringRef Type) {
    Passed.push_back(adapt(E, V, Type, Wanted.Parameters[Passed.size()]));
  };
  for (const FieldInfo &Capture : Captures)
    Pass(E.getField(Capture, Arguments.front()), Capture.Descriptor);
  for (auto [V, From, To] :
       zip(Arguments.drop_front(), Erased.Parameters, Exact.Parameters))
    Pass(adapt(E, V, From, To), To);

  if (IsNew)
    Passed.insert(Passed.begin(), E.newObject(Target.Class));
  else if (!IsStatic)
    E.checkNotNull(Passed.front());
  Binding How = IsStatic ? Binding::Static
                : IsNew || Target.Kind == HandleKind::InvokeSpecial
                    ? Binding::Special
                    : Binding::Virtual;
  MethodEntry Callee{Target.Class, Target.Name, Target.Descriptor};
  Value *Result =
      E.invoke(How, Callee, Passed, Wanted.Result == Erased.Result && !IsNew);
  if (IsNew) {
    rememberConstruction(E, Callee, Passed);
    Result = Passed.front();
  }
  return Erased.Result == "V" ? nullptr
                              : adapt(E, Result, Wanted.Result, Erased.Result);
}

Expected<Value *> frontend::emitLambda(Emitter &E, const ClassFile &Class,
                                       unsigned Index,
                                       ArrayRef<Value *> Captured) {
  const ConstantPool &Pool = Class.Pool;
  const InvokeDynamicEntry &Site = *Pool.get<InvokeDynamicEntry>(Index);
  ArrayRef<uint16_t> Static = Class.BootstrapMethods[Site.Bootstrap].Arguments;
  MethodDescriptor Factory = splitMethodDescriptor(Site.Descriptor);
  bool Fits = Static.size() >= 3 && Factory.Result.starts_with("L");
  const auto *Erased = Fits ? Pool.get<MethodTypeEntry>(Static[0]) : nullptr;
  const auto *Target = Fits ? Pool.get<MethodHandleEntry>(Static[1]) : nullptr;
  const auto *Exact = Fits ? Pool.get<MethodTypeEntry>(Static[2]) : nullptr;
  if (!Erased || !Target || !Exact || Target->Kind < HandleKind::InvokeVirtual)
    return createStringError("a lambda's bootstrap arguments are corrupt");

  auto Fill = [&](ClassFile &Lambda) {
    auto AddMethod = [&](StringRef Descriptor) {
      MethodInfo &Method = Lambda.Methods.emplace_back();
      Method.Name = Site.Name;
      Method.Descriptor = Descriptor;
      Method.Access = AccPublic;
    };
    Lambda.Interfaces.push_back(classOfDescriptor(Factory.Result));
    AddMethod(Erased->Descriptor);
    // altMetafactory lists marker interfaces and bridges among its flags.
    for (uint16_t Extra : Static.drop_front(3)) {
      if (const auto *Marker = Pool.get<ClassEntry>(Extra))
        Lambda.Interfaces.push_back(Marker->Name);
      if (const auto *Bridge = Pool.get<MethodTypeEntry>(Extra))
        AddMethod(Bridge->Descriptor);
    }
    for (auto [Number, Descriptor] : enumerate(Factory.Parameters)) {
      FieldInfo &Capture = Lambda.Fields.emplace_back();
      Capture.Name = E.P.save("arg$" + Twine(Number + 1));
      Capture.Descriptor = Descriptor;
    }
  };
  Expected<const ClassFile &> Lambda =
      E.P.defineClass(Class.Name + "$$LambdaAt" + Twine(Index), Fill);
  if (!Lambda)
    return Lambda.takeError();
  for (const MethodInfo &Method : Lambda->Methods)
    E.P.Bodies.try_emplace(&Method,
                           Forwarder{Method, Exact->Descriptor, *Target});

  // One that captures nothing is a single object, as on the JVM.
  if (Captured.empty())
    return E.literal(Lambda->Name, "");
  Value *Object = E.newObject(Lambda->Name);
  for (auto [Capture, V] : zip(Lambda->Fields, Captured))
    E.putField(Capture, Object, V);
  return Object;
}
