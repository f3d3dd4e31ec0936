//===- Link.cpp - Makes one function of a kernel --------------------------===//
//
// Which method a call runs depends on the objects that reach it, and which
// objects those are depends on the methods. So analysis and inlining take turns
// until neither finds anything new.
//
//===----------------------------------------------------------------------===//

#include "Link/Link.h"
#include "Lift/Emitter.h"
#include "Lift/Lift.h"
#include "Link/PointsTo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static constexpr unsigned MaxCallDepth = 200;
static constexpr size_t MaxInstructions = 1000000;
/// In the JDK's code, over all rounds: a few steps for each instruction, and
/// one for each pair of objects that it may name.
static constexpr uint64_t MaxLibraryWork = 10000000, InstructionWork = 16;
/// A method may call itself on other objects, as nested lambdas and decorators
/// do: this often in one chain of calls, and this often in a kernel.
static constexpr unsigned MaxNesting = 16, MaxNestedCalls = 256;

namespace {
/// Tells the arguments of a call apart by the single objects among them.
struct Signature {
  using List = SmallVector<std::tuple<unsigned, int, const void *>, 2>;
  List Fixed;  ///< The host's objects, and lambdas.
  List Others; ///< Rows and new objects, which a loop can carry as well.

  bool operator==(const Signature &) const = default;
};

/// One inlined copy of a method.
struct Frame {
  const MethodInfo *Method;
  const Frame *Caller;
  bool IsTailCall;
  Signature Objects;
  /// The arguments, at the top of a loop that a tail call may go round.
  BasicBlock *Header = nullptr;
  SmallVector<PHINode *> Arguments;
};

struct PendingCall {
  CallBase *Call;
  /// For a Dispatch, the targets to split off.
  SmallSetVector<const MethodInfo *, 2> Targets;
  Signature Objects;
  bool HasUnknownArguments = false;
};

class Linker {
public:
  Linker(Program &P, Function &Kernel) : P(P), Kernel(Kernel), E(P) {}

  /// Inlines one level of calls, and says whether there were any. Unless
  /// \p IsStuck, calls that may turn out not to be recursive wait.
  Expected<bool> inlineCalls(const PointsTo &, bool IsStuck);

private:
  struct Callee {
    Function *Body;
    size_t Size;
    bool HasTailCall;
  };

  const Callee &lift(const MethodInfo &);
  void findTargets(PendingCall &, const PointsTo &);
  CallBase &splitOff(CallBase &Dispatch, const MethodInfo &Target);
  Expected<bool> resolve(CallBase &, const MethodInfo &, const PendingCall &,
                         bool IsStuck);
  Error inlineCall(CallBase &, const MethodInfo &, const Signature &);
  void refuse(CallBase &, const Twine &Message, const Twine &Help);

  Program &P;
  Function &Kernel;
  Emitter E;
  std::map<const MethodInfo *, Callee> Lifted;
  std::deque<Frame> Frames;
  DenseMap<const CallBase *, const Frame *> FrameOf;
  size_t Size = 0;
  unsigned NestedCalls = 0;
};
} // namespace

const Linker::Callee &Linker::lift(const MethodInfo &Method) {
  auto [It, IsNew] = Lifted.try_emplace(&Method);
  if (IsNew) {
    Function *Body = liftMethod(P, Method);
    It->second = {Body, Body->getInstructionCount(),
                  any_of(instructions(Body), [&](const Instruction &I) {
                    return P.getOp(&I) && P.getOp(&I)->IsTail;
                  })};
  }
  return It->second;
}

/// Makes \p Call the start of a block, and gives the block before it.
static BasicBlock *splitBefore(CallBase &Call) {
  BasicBlock *Before = Call.getParent();
  Before->splitBasicBlock(&Call);
  return Before;
}

void Linker::refuse(CallBase &Call, const Twine &Message, const Twine &Help) {
  CallBase *Plain =
      isa<InvokeInst>(Call) ? changeToCall(cast<InvokeInst>(&Call)) : &Call;
  E.SetInsertPoint(Plain);
  Plain->replaceAllUsesWith(E.refuse(Plain->getType(), Message, Help));
  Plain->eraseFromParent();
}

/// Turns `dispatch(x)` into `selects(x, Target) ? call(x) : dispatch(x)`, and
/// gives the new call.
CallBase &Linker::splitOff(CallBase &Dispatch, const MethodInfo &Target) {
  BasicBlock *Before = splitBefore(Dispatch), *Rest = Dispatch.getParent();
  auto *Invoke = dyn_cast<InvokeInst>(&Dispatch);
  BasicBlock *Join;
  if (Invoke) {
    E.SetInsertPoint(Rest);
    E.SetInsertPoint(Join = E.createBlock());
    E.CreateBr(Invoke->getNormalDest());
    Invoke->getNormalDest()->replacePhiUsesWith(Rest, Join);
    Invoke->setNormalDest(Join);
  } else {
    Join = Rest->splitBasicBlock(Dispatch.getNextNode());
  }

  Value *Receiver = Dispatch.getArgOperand(0);
  ObjectOp Filter{.Kind = OpKind::Test,
                  .Method = P.getOp(&Dispatch)->Method,
                  .Target = &Target,
                  .Condition = Filter::Selects};
  Before->getTerminator()->eraseFromParent();
  E.SetInsertPoint(Before);
  E.SetCurrentDebugLocation(Dispatch.getDebugLoc());
  BasicBlock *Direct = E.createBlock();
  E.CreateCondBr(E.emit(Filter, E.getInt1Ty(), Receiver), Direct, Rest);

  Filter.Kind = OpKind::Narrow;
  E.SetInsertPoint(Direct);
  auto *Call = cast<CallBase>(Dispatch.clone());
  Call->setArgOperand(0, E.emit(Filter, P.ReferenceType, Receiver));
  E.Insert(Call);
  if (Invoke)
    for (PHINode &Phi : Invoke->getUnwindDest()->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Rest), Direct);
  else
    E.CreateBr(Join);
  Call->setCalledFunction(P.declare({.Kind = OpKind::Call,
                                     .Method = &Target,
                                     .IsTail = P.getOp(&Dispatch)->IsTail},
                                    Call->getFunctionType()));
  const Frame *Caller = FrameOf.lookup(&Dispatch);
  FrameOf[Call] = Caller;

  Filter.Negated = true;
  E.SetInsertPoint(&Dispatch);
  Dispatch.setArgOperand(0, E.emit(Filter, P.ReferenceType, Receiver));
  if (!Dispatch.use_empty()) {
    PHINode *Result = PHINode::Create(Call->getType(), 2, "", Join->begin());
    Dispatch.replaceAllUsesWith(Result);
    Result->addIncoming(Call, Direct);
    Result->addIncoming(&Dispatch, Rest);
  }
  return *Call;
}

/// Passes the arguments of \p Call, which starts a block, through phis. LLVM's
/// inliner would take a phi for its only value so far, so each has an unknown
/// one too, from a block that never runs.
static SmallVector<PHINode *> openLoop(CallBase &Call, BasicBlock &Before) {
  auto *Never = BasicBlock::Create(Call.getContext(), "", Call.getFunction());
  IRBuilder<> Top(&Call), Dead(Never);
  SmallVector<PHINode *> Phis;
  for (Use &Argument : Call.args()) {
    Type *Ty = Argument->getType();
    PHINode *Phi = Phis.emplace_back(Top.CreatePHI(Ty, 3));
    Phi->addIncoming(Argument, &Before);
    Phi->addIncoming(Dead.CreateLoad(Ty, PoisonValue::get(Dead.getPtrTy())),
                     Never);
    Argument = Phi;
  }
  Dead.CreateBr(Call.getParent());
  splitBefore(Call);
  return Phis;
}

Error Linker::inlineCall(CallBase &Call, const MethodInfo &Method,
                         const Signature &Objects) {
  const Callee &Lifted = lift(Method);
  if ((Size += Lifted.Size) > MaxInstructions) {
    P.refuse(Call,
             "the kernel is too large: it has over " + Twine(MaxInstructions) +
                 " instructions once its calls are inlined",
             "call large methods from fewer places, or split the kernel");
    return make_error<DiagnosticError>(P.Refusals);
  }
  Frame &New = Frames.emplace_back(
      Frame{&Method, FrameOf.lookup(&Call), P.getOp(&Call)->IsTail, Objects});
  BasicBlock *Before = splitBefore(Call);
  if (Lifted.HasTailCall) {
    New.Header = Call.getParent();
    New.Arguments = openLoop(Call, *Before);
  }

  Call.setCalledFunction(Lifted.Body);
  InlineFunctionInfo Info;
  InlineResult Result =
      InlineFunction(Call, Info, false, nullptr, /*InsertLifetime=*/false);
  if (!Result.isSuccess())
    return make_error<InternalError>("cannot inline " + describeMethod(Method) +
                                     ": " + Result.getFailureReason());
  for (CallBase *Inner : Info.InlinedCallSites)
    FrameOf[Inner] = &New;
  return Error::success();
}

/// Replaces a tail call with a jump to the top of \p Loop.
static void jumpBack(CallBase &Call, const Frame &Loop) {
  BasicBlock *Before = splitBefore(Call);
  Before->getTerminator()->setSuccessor(0, Loop.Header);
  for (auto [Phi, Argument] : zip(Loop.Arguments, Call.args()))
    Phi->addIncoming(Argument, Before);
}

Expected<bool> Linker::resolve(CallBase &Call, const MethodInfo &Method,
                               const PendingCall &Pending, bool IsStuck) {
  unsigned Depth = 0, Nesting = 0;
  bool IsTail = P.getOp(&Call)->IsTail, IsRepeat = false;
  const Frame *Loop = nullptr;
  for (const Frame *F = FrameOf.lookup(&Call); F; F = F->Caller, ++Depth) {
    if (F->Method == &Method) {
      ++Nesting;
      IsRepeat |= IsTail ? F->Objects.Fixed == Pending.Objects.Fixed
                         : F->Objects == Pending.Objects;
      if (IsTail && !Loop)
        Loop = F;
    }
    IsTail &= F->IsTailCall;
  }
  if (Nesting && Pending.HasUnknownArguments && !IsStuck)
    return false;

  // A chain of maps and filters is as deep as the user wrote it, and ends.
  bool IsChain = Method.Owner->Name.starts_with("org/jvm2spirv/algorithms/");
  bool IsRecursive =
      Nesting && (IsRepeat || (!IsChain && (Nesting >= MaxNesting ||
                                            ++NestedCalls > MaxNestedCalls)));
  if (IsRecursive && Loop)
    jumpBack(Call, *Loop);
  else if (IsRecursive)
    refuse(Call,
           "cannot call " + describeMethod(Method) +
               " here: the call is recursive, and a device has no call stack",
           "write a loop, with a small array for a stack, or return the call's "
           "result at once");
  else if (Depth >= MaxCallDepth)
    refuse(Call, "calls are nested more than " + Twine(MaxCallDepth) + " deep",
           "flatten the chain of calls");
  else if (Error Cause = inlineCall(Call, Method, Pending.Objects))
    return Cause;
  return true;
}

void Linker::findTargets(PendingCall &Pending, const PointsTo &Facts) {
  const ObjectOp &Op = *P.getOp(Pending.Call);
  Value *Receiver = Pending.Call->getArgOperand(0);
  ObjectSet Receivers = Facts.objectsOf(Receiver);
  auto Add = [&](ObjectId Id) {
    if (const MethodInfo *Target = P.select(Facts.Graph[Id].Class, *Op.Method))
      Pending.Targets.insert(Target);
  };
  for (ObjectId Id : Receivers)
    if (Id > UnknownObject)
      Add(Id);

  // In a.f().g().h() each receiver waits for the call before it. If the classes
  // met so far agree, guess: a wrong guess is dead code.
  const ObjectOp *Narrowed = P.getOp(Receiver);
  if (Receivers == ObjectSet{UnknownObject} &&
      !(Narrowed && Narrowed->Negated) &&
      !Op.Method->Owner->Name.starts_with("java/")) {
    for (ObjectId Id = KernelObject; Id < Facts.Graph.size(); ++Id)
      Add(Id);
    if (Pending.Targets.size() > 1)
      Pending.Targets.clear();
  }
}

static void describeArguments(PendingCall &Pending, const PointsTo &Facts) {
  for (Use &Argument : Pending.Call->args())
    for (ObjectId Id : Facts.objectsOf(Argument)) {
      const AbstractObject &Object = Facts.Graph[Id];
      Pending.HasUnknownArguments |= Id == UnknownObject;
      if (Id <= UnknownObject || Object.isArray())
        continue;
      bool IsFixed =
          Object.Kind == ObjectKind::Host || isLambdaClass(Object.Class);
      (IsFixed ? Pending.Objects.Fixed : Pending.Objects.Others)
          .emplace_back(Argument.getOperandNo(), Object.Step,
                        Object.Site ? static_cast<const void *>(Object.Site)
                                    : Object.Class.data());
    }
}

/// The element class of the struct arrays that an access applies to: empty if
/// they differ or are not known, and nothing if it is too early to say.
static std::optional<StringRef> getElementClass(const CallBase &Access,
                                                const PointsTo &Facts) {
  std::optional<StringRef> Class;
  for (ObjectId Id : Facts.objectsOf(Access.getArgOperand(0))) {
    const AbstractObject &Storage = Facts.Graph[Id];
    if (Id <= UnknownObject)
      continue;
    StringRef Own =
        Storage.Kind == ObjectKind::Host
            ? StringRef(Facts.Graph.Query.found(Storage.Step)->ElementClass)
            : "";
    Class = !Class || Class == Own ? Own : "";
  }
  return Class;
}

/// A static call or a constructor initialises its class, which may set the
/// statics of others.
static void noteInitialisation(Program &P, ShapeQuery &Query,
                               const MethodInfo &Callee) {
  if ((!Callee.is(AccStatic) && Callee.Name != "<init>") || isInJdk(Callee))
    return;
  for (const ClassFile *Class = Callee.Owner;
       Class && !Class->Name.starts_with("java/");
       Class = P.Classes.getSuper(*Class))
    if (Class->findMethod("<clinit>", "()V"))
      return Query.requireInitialised(Callee.Owner->Name);
}

Expected<bool> Linker::inlineCalls(const PointsTo &Facts, bool IsStuck) {
  // The facts are about the function as it is, so read them all first.
  std::vector<PendingCall> Calls;
  std::vector<std::pair<CallBase *, StringRef>> StructAccesses;
  for (Instruction &I : instructions(Kernel)) {
    const ObjectOp *Op = P.getOp(&I);
    if (!Op || !Facts.reaches(I))
      continue;
    auto &Call = cast<CallBase>(I);
    if (Op->Kind == OpKind::Call || Op->Kind == OpKind::Dispatch) {
      describeArguments(Calls.emplace_back(PendingCall{&Call}), Facts);
      if (Op->Kind == OpKind::Dispatch)
        findTargets(Calls.back(), Facts);
    } else if (Op->Kind == OpKind::GetStruct || Op->Kind == OpKind::PutStruct) {
      if (std::optional<StringRef> Class = getElementClass(Call, Facts))
        StructAccesses.emplace_back(&Call, P.save(*Class));
    }
  }

  bool Changed = !StructAccesses.empty();
  // From the end, so that each split of a block moves little of it.
  for (const PendingCall &Pending : reverse(Calls)) {
    SmallVector<CallBase *, 2> Direct;
    if (P.isOp(Pending.Call, OpKind::Call))
      Direct.push_back(Pending.Call);
    for (const MethodInfo *Target : Pending.Targets)
      Direct.push_back(&splitOff(*Pending.Call, *Target));
    for (CallBase *Call : Direct) {
      noteInitialisation(P, Facts.Graph.Query, *P.getOp(Call)->Method);
      Expected<bool> Done =
          resolve(*Call, *P.getOp(Call)->Method, Pending, IsStuck);
      if (!Done)
        return Done;
      Changed |= *Done || Call != Pending.Call;
    }
  }
  for (auto [Call, Class] : StructAccesses) {
    Expected<const MethodInfo &> Accessor =
        Class.empty()
            ? createStringError("the element class of this StructArray "
                                "is not known when the kernel is compiled")
            : getStructAccessor(P, Class, P.getOp(Call)->Kind);
    if (!Accessor)
      refuse(*Call, toString(Accessor.takeError()),
             "keep each StructArray in a field or a captured variable, and see "
             "docs/structs.md");
    else if (Error Cause = inlineCall(*Call, *Accessor, {}))
      return Cause;
  }
  return Changed;
}

/// One call, to match a pattern or parse a number, can lead into so much of the
/// JDK that the analysis would take minutes. Adds this round's share to \p
/// Work.
static Error checkLibraryWork(Program &P, Function &Kernel,
                              const PointsTo &Facts, uint64_t &Work) {
  const Instruction *Worst = nullptr;
  uint64_t Most = 0;
  for (Instruction &I : instructions(Kernel)) {
    if (!I.getDebugLoc() || !isInJdk(P.methodAt(*I.getDebugLoc())))
      continue;
    uint64_t Objects =
        I.getType()->isPointerTy() ? Facts.objectsOf(&I).size() : 0;
    Work += InstructionWork + Objects * Objects;
    if (Objects >= Most)
      std::tie(Worst, Most) = std::pair(&I, Objects);
  }
  if (Work <= MaxLibraryWork)
    return Error::success();
  P.refuse(*Worst, "it leads into too much of the JDK's code",
           "do this on the host, and pass the result to the kernel");
  return make_error<DiagnosticError>(P.Refusals);
}

Error frontend::link(Program &P, ShapeQuery &Query, Function &Kernel) {
  Linker Calls(P, Kernel);
  uint64_t Work = 0;
  while (true) {
    if (!Query.isAnswered())
      if (Error Cause = Query.refresh())
        return Cause;
    expandCaughtChecks(P, Kernel);
    PointsTo Facts(P, Query, Kernel);
    if (Error Cause = checkLibraryWork(P, Kernel, Facts, Work))
      return Cause;
    Expected<bool> Changed = Calls.inlineCalls(Facts, /*IsStuck=*/false);
    if (Changed && !*Changed && Query.isAnswered())
      Changed = Calls.inlineCalls(Facts, /*IsStuck=*/true);
    if (!Changed)
      return Changed.takeError();
    if (*Changed || !Query.isAnswered() ||
        (!Query.reach().Tables.empty() && poolSites(P, Query, Kernel)))
      continue;
    prune(P, Kernel, Facts);
    return Error::success();
  }
}
