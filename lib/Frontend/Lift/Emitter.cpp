//===- Emitter.cpp - An IRBuilder that speaks Java ------------------------===//

#include "Lift/Emitter.h"
#include "Lift/Intrinsics.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Shape/ScalarTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

json::Value frontend::operandHole(unsigned Number, StringRef Descriptor) {
  return json::Object{{"operand", Number},
                      {"as", Descriptor.take_front().str()}};
}

json::Value frontend::concatRecipe(json::Array Parts) {
  return json::Object{{"concat", std::move(Parts)}};
}

json::Value frontend::exceptionRecipe(StringRef Class, json::Value Message) {
  json::Array Arguments;
  Arguments.push_back(std::move(Message));
  return json::Object{{"new", Class.str()},
                      {"descriptor", "(Ljava/lang/String;)V"},
                      {"arguments", std::move(Arguments)}};
}

Emitter::Emitter(Program &P) : IRBuilder<>(P.M.getContext()), P(P) {}

CallBase *Emitter::emit(ObjectOp Op, Type *Result, ArrayRef<Value *> Operands) {
  bool Unwinds = LandingPad && Op.mayThrow();
  auto Types = map_to_vector(Operands, [](Value *V) { return V->getType(); });
  Function *Callee =
      P.declare(std::move(Op), FunctionType::get(Result, Types, false));
  if (!Unwinds)
    return CreateCall(Callee, Operands);
  BasicBlock *Next = createBlock();
  InvokeInst *Invoke = CreateInvoke(Callee, Next, LandingPad, Operands);
  SetInsertPoint(Next);
  return Invoke;
}

Value *Emitter::refuse(Type *Result, const Twine &Message, const Twine &Help) {
  return emit(
      {.Kind = OpKind::Refuse, .Text = P.save(Message), .Help = P.save(Help)},
      Result);
}

Value *Emitter::refuse(Type *Result, Error Cause) {
  return refuse(Result, toString(std::move(Cause)),
                "check the class path, and compile the sources again");
}

BasicBlock *Emitter::createBlock() {
  return BasicBlock::Create(Context, "", BB->getParent());
}

Value *Emitter::null() const {
  return ConstantPointerNull::get(P.ReferenceType);
}

Value *Emitter::choose(Value *Condition, function_ref<Value *()> Then,
                       function_ref<Value *()> Else) {
  BasicBlock *Blocks[] = {createBlock(), createBlock()};
  BasicBlock *Join = createBlock();
  CreateCondBr(Condition, Blocks[0], Blocks[1]);
  Value *Results[2];
  for (unsigned I : {0, 1}) {
    SetInsertPoint(Blocks[I]);
    Results[I] = I == 0 ? Then() : Else();
    Blocks[I] = BB;
    CreateBr(Join);
  }
  SetInsertPoint(Join);
  if (!Results[0])
    return nullptr;
  PHINode *Phi = CreatePHI(Results[0]->getType(), 2);
  for (unsigned I : {0, 1})
    Phi->addIncoming(Results[I], Blocks[I]);
  return Phi;
}

void Emitter::repeat(Value *Count, function_ref<void(Value *)> Body) {
  BasicBlock *Before = BB, *Header = createBlock(), *First = createBlock(),
             *After = createBlock();
  CreateBr(Header);
  SetInsertPoint(Header);
  PHINode *Index = CreatePHI(Count->getType(), 2);
  Index->addIncoming(Constant::getNullValue(Count->getType()), Before);
  CreateCondBr(CreateICmpSLT(Index, Count), First, After);
  SetInsertPoint(First);
  Body(Index);
  Index->addIncoming(CreateNSWAdd(Index, ConstantInt::get(Count->getType(), 1)),
                     BB);
  CreateBr(Header);
  SetInsertPoint(After);
}

Value *Emitter::toStorage(Value *V, StringRef Descriptor) {
  if (!V->getType()->isIntegerTy(32))
    return V;
  if (Descriptor == "Z")
    V = CreateAnd(V, 1);
  return CreateTrunc(V, getStorageType(Context, getScalarType(Descriptor)));
}

Value *Emitter::fromStorage(Value *V, StringRef Descriptor) {
  if (Descriptor == "Z" || Descriptor == "C")
    return CreateZExt(V, getInt32Ty());
  if (Descriptor == "B" || Descriptor == "S")
    return CreateSExt(V, getInt32Ty());
  return V;
}

void Emitter::require(Value *Holds, StringRef Class, json::Value Message,
                      ArrayRef<Value *> Operands) {
  if (Holds == getTrue())
    return;
  SmallVector<Value *> All = {Holds};
  append_range(All, Operands);
  emit({.Kind = OpKind::Check,
        .Class = Class,
        .Recipe = exceptionRecipe(Class, std::move(Message))},
       getVoidTy(), All);
}

void Emitter::check(Value *Holds, StringRef Class, json::Value Message,
                    ArrayRef<Value *> Operands) {
  if (P.Options.Checks)
    require(Holds, Class, std::move(Message), Operands);
}

void Emitter::checkNotNull(Value *Object, StringRef Message) {
  check(CreateIsNotNull(Object), "java/lang/NullPointerException",
        Message.empty() ? json::Value(nullptr) : json::fixUTF8(Message));
}

void Emitter::checkIndex(Value *Index, Value *Length, StringRef Class) {
  StringRef As = Index->getType()->isIntegerTy(64) ? "J" : "I";
  // Only a length that the user passes can be negative.
  Value *Limit =
      isa<Constant>(Length) || P.isOp(Length, OpKind::Length)
          ? Length
          : CreateBinaryIntrinsic(Intrinsic::smax, Length,
                                  Constant::getNullValue(Length->getType()));
  if (auto *Known = dyn_cast<ConstantInt>(Limit); Known && Known->isNegative())
    Limit = Constant::getNullValue(Length->getType());
  check(CreateICmpULT(Index, Limit), Class,
        concatRecipe(json::Array{"Index ", operandHole(0, As),
                                 " out of bounds for length ",
                                 operandHole(1, As)}),
        {Index, Length});
}

void Emitter::checkElement(Value *Array, Value *Index) {
  if (P.Options.Checks)
    checkIndex(Index, length(Array),
               "java/lang/ArrayIndexOutOfBoundsException");
}

Value *Emitter::checkCast(Value *Object, StringRef Class) {
  if (Class == "java/lang/Object")
    return Object;
  ObjectOp Op{
      .Kind = OpKind::Test, .Class = Class, .Condition = Filter::CastsTo};
  json::Array Classes{json::Object{{"classOf", 0}}, Class.str()};
  check(emit(Op, getInt1Ty(), Object), "java/lang/ClassCastException",
        json::Object{{"castMessage", std::move(Classes)}}, Object);
  Op.Kind = OpKind::Narrow;
  return emit(Op, P.ReferenceType, Object);
}

void Emitter::throwObject(Value *Exception) {
  emit({OpKind::Throw}, getVoidTy(), Exception);
  CreateUnreachable();
}

Value *Emitter::isInstance(Value *Object, StringRef Class) {
  return emit({OpKind::Test, Class}, getInt1Ty(), Object);
}

Value *Emitter::getField(const FieldInfo &Field, Value *Object) {
  return emit({.Kind = OpKind::GetField, .Field = &Field},
              P.stackType(Field.Descriptor), ArrayRef(&Object, Object ? 1 : 0));
}

void Emitter::putField(const FieldInfo &Field, Value *Object, Value *V) {
  Value *Operands[] = {Object, normalise(V, Field.Descriptor)};
  emit({.Kind = OpKind::PutField, .Field = &Field}, getVoidTy(),
       ArrayRef(Operands).drop_front(Object ? 0 : 1));
}

Value *Emitter::newObject(StringRef Class) {
  return emit({OpKind::New, Class}, P.ReferenceType);
}

Value *Emitter::newArray(StringRef Class, ArrayRef<Value *> Lengths,
                         AddressSpace Space) {
  for (Value *Length : Lengths)
    check(CreateIsNotNeg(Length), "java/lang/NegativeArraySizeException",
          concatRecipe(json::Array{operandHole(0, "I")}), Length);
  return emit({.Kind = OpKind::NewArray, .Class = Class, .Space = Space},
              P.ReferenceType, Lengths);
}

Value *Emitter::length(Value *Array) {
  return emit({OpKind::Length}, getInt32Ty(), Array);
}

Value *Emitter::literal(StringRef Class, StringRef Text) {
  return emit({.Kind = OpKind::Literal, .Class = Class, .Text = Text},
              P.ReferenceType);
}

Value *Emitter::make(StringRef Class, json::Value Recipe,
                     ArrayRef<Value *> Operands) {
  return emit(
      {.Kind = OpKind::Make, .Class = Class, .Recipe = std::move(Recipe)},
      P.ReferenceType, Operands);
}

Value *Emitter::box(Value *V, StringRef Descriptor) {
  StringRef Class = getBoxClass(Descriptor);
  Value *Box = newObject(Class);
  if (const FieldInfo *Field = P.valueField(Class))
    putField(*Field, Box, V);
  return Box;
}

Value *Emitter::invoke(Binding How, const MethodEntry &Callee,
                       ArrayRef<Value *> Arguments, bool IsTail) {
  Type *Result = P.stackType(splitMethodDescriptor(Callee.Descriptor).Result);
  if (Callee.Class.starts_with("[") && Callee.Name == "clone" &&
      Arguments.size() == 1 && How != Binding::Static && Result->isPointerTy())
    return cloneArray(*this, Callee.Class, Arguments.front());

  Expected<const MethodInfo &> Method = P.Classes.resolve(Callee);
  if (!Method) {
    Error Cause = Method.takeError();
    if (Value *Refused = refuseForbidden(*this, Callee)) {
      consumeError(std::move(Cause));
      return Refused;
    }
    return refuse(Result, std::move(Cause));
  }
  if (Method->is(AccStatic) != (How == Binding::Static))
    return refuse(Result,
                  createStringError(describeMethod(*Method) +
                                    (How == Binding::Static ? " is not static"
                                                            : " is static")));
  // An inherited method of a final class has no overrides either.
  if (How == Binding::Virtual && !Callee.Class.starts_with("[") &&
      !Method->is(AccAbstract) &&
      cantFail(P.Classes.load(Callee.Class)).is(AccFinal))
    How = Binding::Special;
  return invoke(How, *Method, Arguments, IsTail);
}

Value *Emitter::invoke(Binding How, const MethodInfo &Method,
                       ArrayRef<Value *> Arguments, bool IsTail) {
  bool IsBound = How != Binding::Virtual || Method.is(AccFinal) ||
                 Method.is(AccPrivate) || isNeverDispatched(Method);
  if (IsBound)
    if (std::optional<Value *> Result = emitIntrinsic(*this, Method, Arguments))
      return *Result;
  return emit({.Kind = IsBound ? OpKind::Call : OpKind::Dispatch,
               .Method = &Method,
               .IsTail = IsTail},
              P.signature(Method)->getReturnType(), Arguments);
}
