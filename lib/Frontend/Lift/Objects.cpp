//===- Objects.cpp - Fields, arrays and calls -----------------------------===//

#include "Annotations.h"
#include "Lift/BytecodeLifter.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;
using enum Opcode;

void BytecodeLifter::checkNotNull(Value *Object, const Instr &I) {
  if (E.P.Options.Checks)
    E.checkNotNull(Object, Nulls.at(I.Offset));
}

static Value *emitConstant(Emitter &E, const ConstantPool &Pool, size_t Index) {
  if (const auto *V = Pool.get<int32_t>(Index))
    return E.getInt32(*V);
  if (const auto *V = Pool.get<int64_t>(Index))
    return E.getInt64(*V);
  if (const auto *V = Pool.get<float>(Index))
    return ConstantFP::get(E.getContext(), APFloat(*V));
  if (const auto *V = Pool.get<double>(Index))
    return ConstantFP::get(E.getContext(), APFloat(*V));
  if (const auto *V = Pool.get<StringEntry>(Index))
    return E.literal(StringClass, V->Text);
  if (const auto *V = Pool.get<ClassEntry>(Index))
    return E.literal("java/lang/Class", V->Name);
  return nullptr;
}

/// JaCoCo's probes: a class fetches their array through this constant or
/// method.
static bool isCoverageData(StringRef Name) {
  return Name.starts_with("$jacoco");
}

/// Probes write to an array that nothing reads, so they cost nothing.
static Value *emitCoverageData(Emitter &E) {
  return E.literal("[Z", "coverage");
}

Value *BytecodeLifter::loadConstant(size_t Index) {
  if (Value *V = emitConstant(E, Pool, Index))
    return V;
  const auto *Dynamic = Pool.get<DynamicEntry>(Index);
  if (Dynamic && isCoverageData(Dynamic->Name) &&
      isReference(Dynamic->Descriptor))
    return emitCoverageData(E);
  return E.refuse(E.P.stackType(Dynamic ? Dynamic->Descriptor : "L"),
                  "cannot load a method handle or a dynamic constant in a "
                  "kernel: it needs the JVM",
                  "keep the value in a static final field");
}

/// The value of a static that needs no host, or null.
static Value *emitKnownStatic(Emitter &E, const FieldInfo &Field) {
  if (Field.Owner->Name == "java/lang/System" && isReference(Field.Descriptor))
    return E.literal(classOfDescriptor(Field.Descriptor), Field.Name);
  if (!Field.is(AccFinal))
    return nullptr;
  Value *V = emitConstant(E, Field.Owner->Pool, Field.ConstantValue);
  return V && V->getType() == E.P.stackType(Field.Descriptor) ? V : nullptr;
}

void BytecodeLifter::liftField(const Instr &I) {
  const FieldEntry &Entry = *Pool.get<FieldEntry>(I.Operand);
  bool IsStatic = I.Op == Getstatic || I.Op == Putstatic;
  bool IsStore = I.Op == Putfield || I.Op == Putstatic;
  Value *Stored = IsStore ? pop(Entry.Descriptor) : nullptr;
  Value *Object = IsStatic ? nullptr : pop("L");

  Expected<const FieldInfo &> Field = E.P.Classes.resolve(Entry);
  if (Field && Field->is(AccStatic) != IsStatic)
    Field = createStringError("the field " + Entry.Name +
                              (IsStatic ? " is not static" : " is static"));
  if (!Field)
    return push(E.refuse(E.P.stackType(IsStore ? "V" : Entry.Descriptor),
                         Field.takeError()));
  if (Object)
    checkNotNull(Object, I);
  if (IsStore && Stored->getType()->isPointerTy() &&
      getSpace(*Field) == AddressSpace::Local)
    E.emit({.Kind = OpKind::Require,
            .Space = AddressSpace::Local,
            .Text = E.P.save("the field " + simpleName(Field->Owner->Name) +
                             "." + Field->Name)},
           E.getVoidTy(), Stored);
  if (IsStore)
    return E.putField(*Field, Object, Stored);
  Value *Known = IsStatic ? emitKnownStatic(E, *Field) : nullptr;
  push(Known ? Known : E.getField(*Field, Object));
}

void BytecodeLifter::liftElement(const Instr &I, StringRef Descriptor,
                                 bool IsStore) {
  Value *Stored = IsStore ? pop(Descriptor) : nullptr;
  Value *Index = pop("I");
  Value *Array = pop("L");
  checkNotNull(Array, I);
  E.checkElement(Array, Index);
  if (!IsStore)
    return push(
        E.emit({OpKind::Load}, E.P.stackType(Descriptor), {Array, Index}));
  if (I.Op == Aastore)
    E.check(E.emit({OpKind::Storable}, E.getInt1Ty(), {Array, Stored}),
            "java/lang/ArrayStoreException",
            json::Object{{"classOf", 0}, {"binary", true}}, Stored);
  E.emit({OpKind::Store}, E.getVoidTy(), {Array, Index, Stored});
}

void BytecodeLifter::liftNewArray(const Instr &I, StringRef Class,
                                  unsigned Dimensions) {
  if (Dimensions == 0 || Class.find_first_not_of('[') < Dimensions)
    return fail(getMnemonic(I.Op) + " has the wrong number of dimensions");
  push(E.newArray(Class, popAll(SmallVector<StringRef>(Dimensions, "I"))));
}

void frontend::rememberConstruction(Emitter &E, const MethodEntry &Constructor,
                                    ArrayRef<Value *> Arguments) {
  if (!E.P.isAssignable(Constructor.Class, ThrowableClass))
    return;
  json::Array Holes;
  MethodDescriptor Types = splitMethodDescriptor(Constructor.Descriptor);
  for (auto [Number, Descriptor] : enumerate(Types.Parameters))
    Holes.push_back(operandHole(Number, Descriptor));
  json::Object Recipe{{"new", Constructor.Class.str()},
                      {"descriptor", Constructor.Descriptor.str()},
                      {"arguments", std::move(Holes)}};
  E.putField(
      E.P.originField(), Arguments.front(),
      E.make(Constructor.Class, std::move(Recipe), Arguments.drop_front()));
}

void BytecodeLifter::liftCall(const Instr &I) {
  MethodEntry Callee = *Pool.get<MethodEntry>(I.Operand);
  MethodDescriptor Types = splitMethodDescriptor(Callee.Descriptor);
  if (I.Op != Invokestatic)
    Types.Parameters.insert(Types.Parameters.begin(), "L");
  SmallVector<Value *> Arguments = popAll(Types.Parameters);
  if (isCoverageData(Callee.Name) && Types.Result == "[Z")
    return push(emitCoverageData(E));

  const Instr &Next = *(&I + 1);
  if ((Next.Op == Pop || Next.Op == Pop2) && Types.Result != "V") {
    Expected<const MethodInfo &> Target = E.P.Classes.resolve(Callee);
    if (!errorToBool(Target.takeError()) && isHostOnly(*Target))
      return push(Constant::getNullValue(E.P.stackType(Types.Result)));
  }

  const ClassFile &Caller = *Method.Owner;
  bool IsConstructor = Callee.Name == "<init>" && I.Op == Invokespecial;
  if (I.Op != Invokestatic && !IsConstructor &&
      Callee.Class != "java/lang/StringBuilder")
    checkNotNull(Arguments.front(), I);
  // kotlinc clones an array as an Object, so only the cast after it has its
  // class.
  if (I.Op == Invokevirtual && Callee.Class == "java/lang/Object" &&
      Callee.Name == "clone" && Next.Op == Checkcast)
    if (StringRef Class = Pool.get<ClassEntry>(Next.Operand)->Name;
        Class.starts_with("[")) {
      Arguments.front() = E.checkCast(Arguments.front(), Class);
      Callee.Class = Class;
    }
  // A super call starts at the direct superclass, whichever one it names.
  if (I.Op == Invokespecial && !IsConstructor && Callee.Class != Caller.Name &&
      !is_contained(Caller.Interfaces, Callee.Class) && !Caller.Super.empty() &&
      E.P.isAssignable(Caller.Super, Callee.Class))
    Callee.Class = Caller.Super;

  Binding How = I.Op == Invokestatic    ? Binding::Static
                : I.Op == Invokespecial ? Binding::Special
                                        : Binding::Virtual;
  // A result that stays behind on the stack is not the caller's.
  bool IsTail = !IsConstructor && returnsAtOnce(I) &&
                E.P.stackType(Types.Result) == E.getCurrentFunctionReturnType();
  push(E.invoke(How, Callee, Arguments, IsTail));

  bool IsChained = Method.Name == "<init>" && (Callee.Class == Caller.Name ||
                                               Callee.Class == Caller.Super);
  if (IsConstructor && !IsChained)
    rememberConstruction(E, Callee, Arguments);
}

bool BytecodeLifter::liftObjectAccess(const Instr &I) {
  auto ClassOperand = [&] { return Pool.get<ClassEntry>(I.Operand)->Name; };
  auto ElementType = [&](Opcode First) {
    return StringRef("IJFDLBCS")
        .substr(to_underlying(I.Op) - to_underlying(First), 1);
  };

  switch (I.Op) {
  case Aconst_null:
    push(E.null());
    break;
  case Ldc:
    push(loadConstant(I.Operand));
    break;
  case Getstatic:
  case Putstatic:
  case Getfield:
  case Putfield:
    liftField(I);
    break;
  case Iaload:
  case Laload:
  case Faload:
  case Daload:
  case Aaload:
  case Baload:
  case Caload:
  case Saload:
    liftElement(I, ElementType(Iaload), /*IsStore=*/false);
    break;
  case Iastore:
  case Lastore:
  case Fastore:
  case Dastore:
  case Aastore:
  case Bastore:
  case Castore:
  case Sastore:
    liftElement(I, ElementType(Iastore), /*IsStore=*/true);
    break;
  case Arraylength: {
    Value *Array = pop("L");
    checkNotNull(Array, I);
    push(E.length(Array));
    break;
  }
  case New:
    if (ClassOperand().starts_with("["))
      fail("new names an array class");
    else
      push(E.newObject(ClassOperand()));
    break;
  case Newarray: {
    // The type codes start at 4.
    StringRef Element = StringRef("ZCFDBSIJ").substr(I.Operand - 4, 1);
    if (Element.empty())
      fail("newarray has an unknown type");
    else
      liftNewArray(I, E.P.save("[" + Element), 1);
    break;
  }
  case Anewarray:
    liftNewArray(I, E.P.save("[" + descriptorOfClass(ClassOperand())), 1);
    break;
  case Multianewarray:
    liftNewArray(I, ClassOperand(), I.Second);
    break;
  case Checkcast:
    push(E.checkCast(pop("L"), ClassOperand()));
    break;
  case Instanceof:
    push(E.CreateZExt(E.isInstance(pop("L"), ClassOperand()), E.getInt32Ty()));
    break;
  case Invokevirtual:
  case Invokespecial:
  case Invokestatic:
  case Invokeinterface:
    liftCall(I);
    break;
  case Invokedynamic: {
    StringRef Descriptor = Pool.get<InvokeDynamicEntry>(I.Operand)->Descriptor;
    push(emitDynamicCall(E, *Method.Owner, I.Operand,
                         popAll(splitMethodDescriptor(Descriptor).Parameters)));
    break;
  }
  case Monitorenter:
    E.refuse(E.getVoidTy(),
             "cannot synchronize in a kernel: a device has no monitors",
             "use barriers and atomic operations");
    [[fallthrough]];
  case Monitorexit:
    pop("L");
    break;
  default:
    return false;
  }
  return true;
}
