//===- BytecodeLifter.cpp - The frame and control flow --------------------===//

#include "Lift/BytecodeLifter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;
using enum Opcode;

static bool takesTwoSlots(const Type *Ty) {
  return Ty->isIntegerTy(64) || Ty->isDoubleTy();
}

/// The type of an instruction from a family that runs int, long, float, double,
/// reference.
static StringRef typeInFamily(Opcode Op, Opcode First) {
  return StringRef("IJFDL").substr(to_underlying(Op) - to_underlying(First), 1);
}

/// Locals have the slots from 0 up, and the stack those from -1 down.
static int stackSlot(size_t Depth) { return -1 - static_cast<int>(Depth); }

BytecodeLifter::BytecodeLifter(Emitter &E, const MethodInfo &Method,
                               const MethodCode &Code,
                               ArrayRef<BytecodeInstruction> Instructions)
    : E(E), Method(Method), Code(Code), Pool(Method.Owner->Pool),
      Instructions(Instructions), Nulls(Method, Instructions) {
  Blocks.try_emplace(0);
  for (const ExceptionHandler &Handler : Code.Handlers)
    Blocks.try_emplace(Handler.Handler);
  for (const Instr &I : Instructions) {
    if (!I.isBranch() && I.Op != Lookupswitch)
      continue;
    Blocks.try_emplace(I.Operand);
    for (auto [Key, Target] : I.Cases)
      Blocks.try_emplace(Target);
    if (I.fallsThrough())
      Blocks.try_emplace((&I + 1)->Offset);
  }
}

void BytecodeLifter::fail(const Twine &Reason) {
  if (Failure.empty())
    Failure = ("the bytecode of " + describeMethod(Method) +
               " is corrupt at offset " + Twine(Current) + ": " + Reason)
                  .str();
}

void BytecodeLifter::push(Value *V) {
  if (!V || V->getType()->isVoidTy())
    return;
  Stack.push_back(V);
  if (takesTwoSlots(V->getType()))
    Stack.push_back(nullptr);
}

Value *BytecodeLifter::pop(Type *Ty) {
  size_t Slots = takesTwoSlots(Ty) ? 2 : 1;
  Value *V = Stack.size() < Slots ? nullptr : Stack[Stack.size() - Slots];
  if (!V || V->getType() != Ty) {
    fail("the stack does not hold a value of the right type");
    return Constant::getNullValue(Ty);
  }
  Stack.pop_back_n(Slots);
  return V;
}

SmallVector<Value *> BytecodeLifter::popAll(ArrayRef<StringRef> Descriptors) {
  SmallVector<Value *> Values(Descriptors.size());
  for (size_t I = Descriptors.size(); I-- > 0;)
    Values[I] = pop(Descriptors[I]);
  return Values;
}

AllocaInst *BytecodeLifter::variable(int Slot, Type *Ty) {
  AllocaInst *&Variable = Variables[{Slot, Ty}];
  if (!Variable) {
    // Zero, and not undefined: no verifier may have seen this bytecode.
    BasicBlock &Entry = E.GetInsertBlock()->getParent()->getEntryBlock();
    IRBuilder<> B(&Entry, Entry.begin());
    Variable = B.CreateAlloca(Ty);
    B.CreateStore(Constant::getNullValue(Ty), Variable);
  }
  return Variable;
}

size_t BytecodeLifter::indexOf(uint32_t Offset) const {
  return partition_point(Instructions,
                         [&](const Instr &I) { return I.Offset < Offset; }) -
         Instructions.begin();
}

/// Hands the stack over to the block at \p Offset.
BasicBlock *BytecodeLifter::edgeTo(uint32_t Offset) {
  SmallVector<Type *, 2> Types;
  for (auto [Depth, V] : enumerate(Stack)) {
    Types.push_back(V ? V->getType() : nullptr);
    if (V)
      E.CreateStore(V, variable(stackSlot(Depth), V->getType()));
  }
  Block &Target = Blocks[Offset];
  if (!Target.Start) {
    Target = {E.createBlock(), Types};
    Pending.push_back(Offset);
  } else if (Target.Stack != Types) {
    fail("two paths meet with different stacks");
  }
  return Target.Start;
}

BasicBlock *BytecodeLifter::landingPadAt(uint32_t Offset) {
  std::vector<const ExceptionHandler *> Handlers;
  for (const ExceptionHandler &Handler : Code.Handlers)
    if (Handler.Start <= Offset && Offset < Handler.End)
      Handlers.push_back(&Handler);
  if (Handlers.empty())
    return nullptr;
  BasicBlock *&Pad = Pads[Handlers];
  if (Pad)
    return Pad;

  IRBuilderBase::InsertPointGuard Guard(E);
  SmallVector<Value *> Saved = std::move(Stack);
  E.LandingPad = nullptr;
  E.SetInsertPoint(Pad = E.createBlock());
  LandingPadInst *Caught = E.CreateLandingPad(E.P.ReferenceType, 0);
  Caught->setCleanup(true);
  Value *Exception = Caught;
  for (const ExceptionHandler *Handler : Handlers) {
    ObjectOp Narrow{OpKind::Narrow,
                    Handler->Class.empty() ? ThrowableClass : Handler->Class};
    Value *Matches = E.isInstance(Exception, Narrow.Class);
    Stack = {E.emit(Narrow, E.P.ReferenceType, Exception)};
    BasicBlock *Next = E.createBlock();
    E.CreateCondBr(Matches, edgeTo(Handler->Handler), Next);
    E.SetInsertPoint(Next);
    Narrow.Negated = true;
    Exception = E.emit(Narrow, E.P.ReferenceType, Exception);
  }
  E.throwObject(Exception);
  Stack = std::move(Saved);
  return Pad;
}

Error BytecodeLifter::lift(ArrayRef<Value *> Arguments) {
  int Slot = 0;
  for (Value *Argument : Arguments) {
    E.CreateStore(Argument, variable(Slot, Argument->getType()));
    Slot += takesTwoSlots(Argument->getType()) ? 2 : 1;
  }
  E.CreateBr(edgeTo(0));
  for (size_t I = 0; I < Pending.size() && Failure.empty(); ++I)
    liftBlock(Pending[I]);
  return Failure.empty() ? Error::success() : createStringError(Failure);
}

void BytecodeLifter::liftBlock(uint32_t Offset) {
  const Block &Start = Blocks[Offset];
  E.SetInsertPoint(Start.Start);
  Stack.clear();
  for (auto [Depth, Ty] : enumerate(Start.Stack))
    Stack.push_back(Ty ? E.CreateLoad(Ty, variable(stackSlot(Depth), Ty))
                       : nullptr);

  DISubprogram *Scope = Start.Start->getParent()->getSubprogram();
  for (const Instr &I : Instructions.drop_front(indexOf(Offset))) {
    if (I.Offset != Offset && Blocks.contains(I.Offset)) {
      E.CreateBr(edgeTo(I.Offset));
      return;
    }
    Current = I.Offset;
    E.SetCurrentDebugLocation(
        DILocation::get(E.getContext(), Code.lineAt(I.Offset), 0, Scope));
    E.LandingPad = landingPadAt(I.Offset);
    if (!liftFrameAccess(I) && !liftArithmetic(I) && !liftObjectAccess(I) &&
        !liftControlFlow(I))
      fail(getMnemonic(I.Op) + " is not an instruction");
    if (Stack.size() > Code.MaxStack)
      fail("the stack overflows");
    if (!Failure.empty() || E.GetInsertBlock()->getTerminator())
      return;
  }
}

bool BytecodeLifter::liftFrameAccess(const Instr &I) {
  auto Has = [&](size_t Slots) {
    if (Stack.size() < Slots)
      fail("the stack underflows");
    return Stack.size() >= Slots;
  };
  // Copies the top Count slots to below the Skip slots under them.
  auto Duplicate = [&](size_t Count, size_t Skip) {
    if (!Has(Count + Skip))
      return;
    SmallVector<Value *, 2> Top(Stack.end() - Count, Stack.end());
    Stack.insert(Stack.end() - Count - Skip, Top.begin(), Top.end());
  };

  switch (I.Op) {
  case Nop:
    break;
  case Iload:
  case Lload:
  case Fload:
  case Dload:
  case Aload: {
    Type *Ty = E.P.stackType(typeInFamily(I.Op, Iload));
    push(E.CreateLoad(Ty, variable(I.Operand, Ty)));
    break;
  }
  case Istore:
  case Lstore:
  case Fstore:
  case Dstore:
  case Astore: {
    Value *V = pop(typeInFamily(I.Op, Istore));
    E.CreateStore(V, variable(I.Operand, V->getType()));
    break;
  }
  case Iinc: {
    AllocaInst *Counter = variable(I.Operand, E.getInt32Ty());
    E.CreateStore(E.CreateAdd(E.CreateLoad(E.getInt32Ty(), Counter),
                              E.getInt32(I.Second)),
                  Counter);
    break;
  }
  case Pop:
  case Pop2:
    if (size_t Slots = I.Op == Pop ? 1 : 2; Has(Slots))
      Stack.pop_back_n(Slots);
    break;
  case Dup:
    Duplicate(1, 0);
    break;
  case Dup_x1:
    Duplicate(1, 1);
    break;
  case Dup_x2:
    Duplicate(1, 2);
    break;
  case Dup2:
    Duplicate(2, 0);
    break;
  case Dup2_x1:
    Duplicate(2, 1);
    break;
  case Dup2_x2:
    Duplicate(2, 2);
    break;
  case Swap:
    if (Has(2))
      std::swap(Stack.back(), Stack[Stack.size() - 2]);
    break;
  default:
    return false;
  }
  return true;
}

Value *BytecodeLifter::popCondition(Opcode Op) {
  // From ifeq to if_acmpne the opcodes go through these in turn.
  static constexpr CmpInst::Predicate Predicates[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
      CmpInst::ICMP_SGE, CmpInst::ICMP_SGT, CmpInst::ICMP_SLE};
  if (Op == Ifnull || Op == Ifnonnull)
    return E.CreateICmp(Predicates[Op == Ifnonnull], pop("L"), E.null());
  StringRef Descriptor = Op >= If_acmpeq ? "L" : "I";
  Value *Right = Op >= If_icmpeq ? pop(Descriptor) : E.getInt32(0);
  return E.CreateICmp(Predicates[(to_underlying(Op) - to_underlying(Ifeq)) %
                                 std::size(Predicates)],
                      pop(Descriptor), Right);
}

bool BytecodeLifter::liftControlFlow(const Instr &I) {
  switch (I.Op) {
  case Goto:
    E.CreateBr(edgeTo(I.Operand));
    return true;
  case Lookupswitch: {
    Value *Key = pop("I");
    BasicBlock *Default = edgeTo(I.Operand);
    auto Targets =
        map_to_vector(I.Cases, [&](auto Case) { return edgeTo(Case.second); });
    SwitchInst *Switch = E.CreateSwitch(Key, Default, I.Cases.size());
    for (auto [Case, Target] : zip(I.Cases, Targets))
      Switch->addCase(E.getInt32(Case.first), Target);
    return true;
  }
  case Ireturn:
  case Lreturn:
  case Freturn:
  case Dreturn:
  case Areturn:
  case Return: {
    StringRef Result = splitMethodDescriptor(Method.Descriptor).Result;
    Type *Ty =
        E.P.stackType(I.Op == Return ? "V" : typeInFamily(I.Op, Ireturn));
    if (Ty != E.P.stackType(Result))
      fail("the method returns a value of the wrong type");
    else
      E.CreateRet(Ty->isVoidTy() ? nullptr : E.normalise(pop(Ty), Result));
    return true;
  }
  case Athrow: {
    Value *Exception = pop("L");
    checkNotNull(Exception, I);
    E.throwObject(Exception);
    return true;
  }
  case Jsr:
  case Ret:
    E.refuse(E.getVoidTy(),
             "the instruction " + getMnemonic(I.Op) + " is not supported",
             "compile the class for Java 7 or later");
    E.CreateUnreachable();
    return true;
  default:
    if (!I.isBranch())
      return false;
    Value *Condition = popCondition(I.Op);
    BasicBlock *Taken = edgeTo(I.Operand);
    E.CreateCondBr(Condition, Taken, edgeTo((&I + 1)->Offset));
    return true;
  }
}

bool BytecodeLifter::returnsAtOnce(const Instr &Call) const {
  if (E.LandingPad)
    return false;
  auto At = [&](const Instr *I) {
    // A chain of jumps that is longer than the method is a cycle.
    for (size_t Left = Instructions.size(); I->Op == Goto && Left; --Left)
      I = &Instructions[indexOf(I->Operand)];
    return I;
  };
  auto Returns = [&](const Instr *I) {
    return At(I)->Op >= Ireturn && At(I)->Op <= Return;
  };
  const Instr *Next = At(&Call + 1);
  // result = f(); return result;
  if (Next->Op >= Istore && Next->Op <= Astore) {
    const Instr *Load = At(Next + 1);
    return Load->Op >= Iload && Load->Op <= Aload &&
           Load->Operand == Next->Operand && Returns(Load + 1);
  }
  // return a || f(); is compiled as if it were f() ? true : false.
  if ((Next->Op == Ifeq || Next->Op == Ifne) &&
      Pool.get<MethodEntry>(Call.Operand)->Descriptor.ends_with(")Z")) {
    auto Gives = [&](const Instr *I, bool Truth) {
      return At(I)->Op == Sipush && At(I)->Operand == Truth &&
             Returns(At(I) + 1);
    };
    return Gives(&Instructions[indexOf(Next->Operand)], Next->Op == Ifne) &&
           Gives(Next + 1, Next->Op == Ifeq);
  }
  return Returns(Next);
}
