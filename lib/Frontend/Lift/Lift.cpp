//===- Lift.cpp - One method, from bytecode to IR -------------------------===//

#include "Lift/Lift.h"
#include "Annotations.h"
#include "Lift/BytecodeLifter.h"
#include "Lift/Intrinsics.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Gives nothing if the method has bytecode that should be lifted.
static std::optional<Value *> emitWithoutBytecode(Emitter &E,
                                                  const MethodInfo &Method,
                                                  ArrayRef<Value *> Arguments) {
  if (MethodBody Body = E.P.Bodies.lookup(&Method))
    return Body(E, Arguments);
  if (std::optional<Value *> Result = emitIntrinsic(E, Method, Arguments))
    return Result;
  if (Method.Code)
    return std::nullopt;
  return E.refuse(E.getCurrentFunctionReturnType(),
                  "cannot call " + describeMethod(Method) +
                      " in a kernel: it is " +
                      (Method.is(AccNative) ? "native" : "abstract"),
                  "call it before the launch and keep the result in a field");
}

static Error liftBytecode(Emitter &E, const MethodInfo &Method,
                          const MethodCode &Code, ArrayRef<Value *> Arguments) {
  if (Method.is(AccSynchronized))
    E.refuse(E.getVoidTy(),
             describeMethod(Method) +
                 " is synchronized: a device has no monitors",
             "use barriers and atomic operations");
  ArrayRef<Value *> Parameters = Arguments.drop_front(!Method.is(AccStatic));
  for (auto [Parameter, Annotations] :
       zip(Parameters, Method.ParameterAnnotations))
    if (AddressSpace Space = getSpace(Annotations);
        Space == AddressSpace::Local && Parameter->getType()->isPointerTy())
      E.emit(
          {.Kind = OpKind::Require, .Space = Space, .Text = "this parameter"},
          E.getVoidTy(), Parameter);

  Expected<std::vector<BytecodeInstruction>> Instructions = decode(Method);
  if (!Instructions)
    return Instructions.takeError();
  return BytecodeLifter(E, Method, Code, *Instructions).lift(Arguments);
}

static void promoteVariables(Function &F) {
  EliminateUnreachableBlocks(F);
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      Variables.push_back(Variable);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

Function *frontend::liftMethod(Program &P, const MethodInfo &Method) {
  Function *F = P.createFunction(Method);
  SmallVector<Value *> Arguments(make_pointer_range(F->args()));
  Emitter E(P);
  auto Start = [&] {
    E.LandingPad = nullptr;
    E.SetInsertPoint(BasicBlock::Create(E.getContext(), "", F));
    DISubprogram *Scope = F->getSubprogram();
    E.SetCurrentDebugLocation(
        DILocation::get(E.getContext(), Scope->getLine(), 0, Scope));
  };
  auto Return = [&](Value *Result) {
    E.CreateRet(F->getReturnType()->isVoidTy() ? nullptr : Result);
  };

  Start();
  if (std::optional<Value *> Result =
          emitWithoutBytecode(E, Method, Arguments)) {
    Return(*Result);
  } else if (Method.Code) {
    if (Error Cause = liftBytecode(E, Method, *Method.Code, Arguments)) {
      for (BasicBlock &Block : *F)
        Block.dropAllReferences();
      F->erase(F->begin(), F->end());
      Start();
      Return(E.refuse(F->getReturnType(), std::move(Cause)));
    }
  }
  promoteVariables(*F);
  promoteStringBuilders(P, *F);
  return F;
}
