//===- Text.cpp - Strings, as recipes for the host ------------------------===//
//
// A device never sees a character. A string is a Make that holds the values
// that go into it, and the host builds it if it is printed or thrown.
//
//===----------------------------------------------------------------------===//

#include "Lift/Intrinsics.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static Value *refuseCall(const IntrinsicCall &Call) {
  const MethodInfo &Method = Call.Method;
  return refuseForbidden(Call.E, {StringClass, Method.Name, Method.Descriptor});
}

/// Whether the parameters are one value that String.valueOf would take.
static bool takesOneValue(const IntrinsicCall &Call) {
  return Call.Types.Parameters.size() == 1 &&
         !Call.Types.Parameters[0].starts_with("[");
}

/// The recipe for a format string and its array of arguments.
static json::Value formatRecipe() {
  return json::Object{{"format", json::Array{operandHole(0, "L"),
                                             json::Object{{"spread", 1}}}}};
}

static bool takesLocale(const IntrinsicCall &Call) {
  return Call.Types.Parameters.size() > 2;
}

Value *frontend::emitPrint(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  StringRef Name = Call.Method.Name;
  bool IsFormat = Name == "printf" || Name == "format";
  bool IsBlank = Call.Types.Parameters.empty();
  if (IsFormat ? takesLocale(Call) : !IsBlank && !takesOneValue(Call))
    return E.refuse(Call.resultType(),
                    "cannot call " + describeMethod(Call.Method) +
                        " in a kernel",
                    "print numbers and string literals, with no locale");

  json::Value Text = IsFormat  ? formatRecipe()
                     : IsBlank ? json::Value("")
                               : operandHole(0, Call.Types.Parameters[0]);
  SmallVector<Value *> Operands(Call.Arguments);
  if (Call.Method.Owner->Name != "java/io/PrintStream")
    Operands[0] = E.literal("java/io/PrintStream", "out");
  E.emit({.Kind = OpKind::Print,
          .Recipe = json::Object{{"print", std::move(Text)},
                                 {"newline", Name == "println"}}},
         E.getVoidTy(), Operands);
  return IsFormat ? Operands[0] : nullptr;
}

Value *frontend::emitToString(const IntrinsicCall &Call) {
  bool IsStatic = Call.Method.is(AccStatic);
  if (IsStatic && !takesOneValue(Call))
    return refuseCall(Call);
  StringRef As = IsStatic ? Call.Types.Parameters[0] : "L";
  return Call.E.emit({.Kind = OpKind::Make,
                      .Class = StringClass,
                      .Method = &Call.Method,
                      .Recipe = concatRecipe(json::Array{operandHole(0, As)})},
                     Call.resultType(), Call.Arguments);
}

Value *frontend::emitFormat(const IntrinsicCall &Call) {
  if (takesLocale(Call))
    return refuseCall(Call);
  return Call.E.emit({.Kind = OpKind::Make,
                      .Class = StringClass,
                      .Method = &Call.Method,
                      .Recipe = formatRecipe()},
                     Call.resultType(), Call.Arguments);
}

Value *frontend::emitAppend(const IntrinsicCall &Call) {
  Emitter &E = Call.E;
  Value *Builder = Call.Arguments[0];
  const FieldInfo &Text = E.P.textField();
  if (Call.Method.Name == "<init>") {
    bool HasText = Call.Arguments.size() > 1 &&
                   Call.Arguments[1]->getType()->isPointerTy();
    E.putField(Text, Builder,
               HasText ? Call.Arguments[1] : E.literal(StringClass, ""));
    return nullptr;
  }
  if (!takesOneValue(Call))
    return refuseCall(Call);
  json::Value Recipe = concatRecipe(json::Array{
      operandHole(0, "L"), operandHole(1, Call.Types.Parameters[0])});
  E.putField(Text, Builder,
             E.make(StringClass, std::move(Recipe),
                    {E.getField(Text, Builder), Call.Arguments[1]}));
  return Builder;
}

Value *frontend::emitBuiltString(const IntrinsicCall &Call) {
  return Call.E.getField(Call.E.P.textField(), Call.Arguments[0]);
}

void frontend::promoteStringBuilders(Program &P, Function &F) {
  auto IsTextAccess = [&](const Use &U) {
    const ObjectOp *Op = P.getOp(U.getUser());
    return Op && Op->Field == &P.textField() && U.getOperandNo() == 0;
  };
  SmallVector<Instruction *> Builders;
  for (Instruction &I : instructions(F))
    if (P.isOp(&I, OpKind::New) &&
        P.getOp(&I)->Class == "java/lang/StringBuilder" &&
        all_of(I.uses(), IsTextAccess))
      Builders.push_back(&I);
  if (Builders.empty())
    return;

  SmallVector<AllocaInst *> Slots;
  for (Instruction *Builder : Builders) {
    IRBuilder<> B(&F.getEntryBlock().front());
    AllocaInst *Slot = Slots.emplace_back(B.CreateAlloca(P.ReferenceType));
    for (User *Access : make_early_inc_range(Builder->users())) {
      auto *Call = cast<CallBase>(Access);
      B.SetInsertPoint(Call);
      if (P.isOp(Call, OpKind::GetField))
        Call->replaceAllUsesWith(B.CreateLoad(P.ReferenceType, Slot));
      else
        B.CreateStore(Call->getArgOperand(1), Slot);
      Call->eraseFromParent();
    }
    Builder->eraseFromParent();
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
}
