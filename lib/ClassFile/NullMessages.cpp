//===- NullMessages.cpp - Says what was null, as HotSpot does -------------===//
//
// A message has an action, from the failing instruction, and a cause: the
// expression that gave the null, rebuilt from the instruction that produced
// each stack slot. The text must equal the JVM's, so its quirks are kept. The
// code need not be verifiable: where the stack makes no sense there is no
// cause.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <bitset>
#include <queue>

using namespace llvm;
using namespace jvm2spirv;

/// How many fields and elements deep a cause is spelt out.
static constexpr unsigned MaxDetail = 5;
/// Bounds on what hostile code can cost: stack slots copied, and index
/// expressions in one cause.
static constexpr size_t MaxWork = 4 << 20, MaxIndices = 256;

namespace {

/// What is known before an instruction.
struct State {
  /// The instruction that produced each slot, or null if paths disagree.
  std::vector<const BytecodeInstruction *> Stack;
  /// The JVM takes any later local to have been assigned.
  std::bitset<64> Assigned;
};

struct SlotCounts {
  size_t Pops = 0, Pushes = 0;
};

} // namespace

struct NullMessages::Producers {
  Producers(const MethodInfo &, ArrayRef<BytecodeInstruction>);

  size_t indexAt(uint32_t Offset) const {
    return partition_point(Code, [&](auto &I) { return I.Offset < Offset; }) -
           Code.begin();
  }
  SlotCounts countSlots(const BytecodeInstruction &) const;
  bool apply(const BytecodeInstruction &, State &) const;
  bool merge(size_t Index, const State &);
  void analyse(const MethodCode &);

  /// The instruction that produced operand \p Slot of \p User, deepest first.
  const BytecodeInstruction *operand(const BytecodeInstruction &User,
                                     size_t Slot) const;
  std::string action(const BytecodeInstruction &) const;
  std::string local(const BytecodeInstruction &Load,
                    const BytecodeInstruction &User) const;
  /// Empty where the JVM would not describe that operand.
  std::string expression(const BytecodeInstruction &User, size_t Slot,
                         unsigned Detail, size_t &Indices) const;

  const MethodInfo &Method;
  const ConstantPool &Pool;
  std::vector<BytecodeInstruction> Code;
  std::vector<std::optional<State>> States;
};

NullMessages::Producers::Producers(const MethodInfo &Method,
                                   ArrayRef<BytecodeInstruction> Instructions)
    : Method(Method), Pool(Method.Owner->Pool), Code(Instructions),
      States(Code.size()) {
  if (Method.Code && !Code.empty())
    analyse(*Method.Code);
}

static bool isCall(Opcode Op) {
  return Op >= Opcode::Invokevirtual && Op <= Opcode::Invokeinterface;
}

SlotCounts
NullMessages::Producers::countSlots(const BytecodeInstruction &I) const {
  StackEffect Effect = getStackEffect(I.Op);
  SlotCounts Open; // What a ? stands for.
  auto OpenForCall = [&](StringRef Descriptor) {
    MethodDescriptor Parts = splitMethodDescriptor(Descriptor);
    Open = {Parts.parameterSlots(), slotsOf(Parts.Result)};
  };
  if (isCall(I.Op))
    OpenForCall(Pool.get<MethodEntry>(I.Operand)->Descriptor);
  else if (I.Op == Opcode::Invokedynamic)
    OpenForCall(Pool.get<InvokeDynamicEntry>(I.Operand)->Descriptor);
  else if (I.Op >= Opcode::Getstatic && I.Op <= Opcode::Putfield)
    Open.Pops = Open.Pushes =
        slotsOf(Pool.get<FieldEntry>(I.Operand)->Descriptor);
  else if (I.Op == Opcode::Ldc)
    Open.Pushes = Pool.slotsOfLoadable(I.Operand);
  else if (I.Op == Opcode::Multianewarray)
    Open.Pops = I.Second;

  auto Count = [](StringRef Letters, size_t OpenSlots) {
    size_t Slots = 0;
    for (const char &Letter : Letters)
      Slots += Letter == '?' ? OpenSlots : slotsOf({&Letter, 1});
    return Slots;
  };
  return {Count(Effect.Pops, Open.Pops), Count(Effect.Pushes, Open.Pushes)};
}

bool NullMessages::Producers::apply(const BytecodeInstruction &I,
                                    State &S) const {
  auto [Pops, Pushes] = countSlots(I);
  if (Pops > S.Stack.size())
    return false;
  if (I.Op == Opcode::Checkcast)
    return true;
  size_t Base = S.Stack.size() - Pops;
  if (I.Op >= Opcode::Pop && I.Op <= Opcode::Swap) {
    SmallVector<const BytecodeInstruction *> Taken(drop_begin(S.Stack, Base));
    S.Stack.resize(Base);
    for (char Letter : getStackEffect(I.Op).Pushes)
      S.Stack.push_back(Taken[Letter - 'a']);
    return true;
  }
  S.Stack.resize(Base);
  S.Stack.resize(Base + Pushes, &I);
  if (I.Op >= Opcode::Istore && I.Op <= Opcode::Astore)
    for (size_t Slot = I.Operand; Slot < I.Operand + Pops; ++Slot)
      if (Slot < S.Assigned.size())
        S.Assigned.set(Slot);
  return true;
}

/// Returns whether the instruction is reached for the first time.
bool NullMessages::Producers::merge(size_t Index, const State &New) {
  std::optional<State> &Old = States[Index];
  if (!Old) {
    Old = New;
    return true;
  }
  for (auto [Known, Other] : zip(Old->Stack, New.Stack))
    if (Known != Other)
      Known = nullptr;
  Old->Assigned |= New.Assigned;
  return false;
}

/// Visits each instruction once, in order as far as it can. There is no fixed
/// point: the JVM stops when it reaches the failing instruction.
void NullMessages::Producers::analyse(const MethodCode &Body) {
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> Waiting;
  std::vector<bool> Visited(Code.size());
  size_t Work = 0;
  auto Reach = [&](size_t Index, const State &S) {
    Work += S.Stack.size();
    if (Work < MaxWork && !Visited[Index] && merge(Index, S))
      Waiting.push(Index);
  };
  Reach(0, {});
  for (const ExceptionHandler &Handler : Body.Handlers)
    Reach(indexAt(Handler.Handler), {{nullptr}, {}});
  while (!Waiting.empty()) {
    size_t Index = Waiting.top();
    Waiting.pop();
    Visited[Index] = true;
    const BytecodeInstruction &I = Code[Index];
    State After = States[Index].value_or(State());
    if (!apply(I, After))
      continue;
    if (I.fallsThrough())
      Reach(Index + 1, After);
    if (I.isBranch())
      Reach(indexAt(I.Operand), After);
    for (auto [Key, Target] : I.Cases)
      Reach(indexAt(Target), After);
  }
}

const BytecodeInstruction *
NullMessages::Producers::operand(const BytecodeInstruction &User,
                                 size_t Slot) const {
  const std::optional<State> &S = States[&User - Code.data()];
  size_t Pops = countSlots(User).Pops;
  if (!S || Pops > S->Stack.size())
    return nullptr;
  return S->Stack[S->Stack.size() - Pops + Slot];
}

static std::string shortClassName(StringRef Class) {
  if (Class == "java/lang/Object" || Class == "java/lang/String")
    return Class.rsplit('/').second.str();
  return binaryNameOfClass(Class);
}

static std::string methodName(const MethodEntry &Method) {
  SmallVector<std::string> Parameters;
  for (StringRef Type : splitMethodDescriptor(Method.Descriptor).Parameters) {
    std::string Full = sourceNameOfDescriptor(Type);
    StringRef Name = Full;
    // A prefix suffices here, so StringBuilder is shortened too.
    if (Name.starts_with("java.lang.Object") ||
        Name.starts_with("java.lang.String"))
      Name.consume_front("java.lang.");
    Parameters.push_back(Name.str());
  }
  return shortClassName(Method.Class) + "." + Method.Name.str() + "(" +
         join(Parameters, ", ") + ")";
}

std::string
NullMessages::Producers::action(const BytecodeInstruction &I) const {
  auto ArrayOf = [&](Opcode First) {
    static constexpr const char *Elements[] = {
        "int",    "long",         "float", "double",
        "object", "byte/boolean", "char",  "short"};
    return std::string(Elements[size_t(I.Op) - size_t(First)]) + " array";
  };
  auto Field = [&] {
    return "field \"" + Pool.get<FieldEntry>(I.Operand)->Name.str() + "\"";
  };
  if (I.Op >= Opcode::Iaload && I.Op <= Opcode::Saload)
    return "load from " + ArrayOf(Opcode::Iaload);
  if (I.Op >= Opcode::Iastore && I.Op <= Opcode::Sastore)
    return "store to " + ArrayOf(Opcode::Iastore);
  if (isCall(I.Op) && I.Op != Opcode::Invokestatic) {
    const MethodEntry &Callee = *Pool.get<MethodEntry>(I.Operand);
    return Callee.Name == "<init>" ? ""
                                   : "invoke \"" + methodName(Callee) + "\"";
  }
  switch (I.Op) {
  case Opcode::Arraylength:
    return "read the array length";
  case Opcode::Athrow:
    return "throw exception";
  case Opcode::Monitorenter:
    return "enter synchronized block";
  case Opcode::Monitorexit:
    return "exit synchronized block";
  case Opcode::Getfield:
    return "read " + Field();
  case Opcode::Putfield:
    return "assign " + Field();
  default:
    return "";
  }
}

std::string
NullMessages::Producers::local(const BytecodeInstruction &Load,
                               const BytecodeInstruction &User) const {
  unsigned Slot = Load.Operand;
  if (Method.Code)
    for (const LocalVariable &Variable : Method.Code->Variables)
      if (Variable.Slot == Slot && Variable.Start <= Load.Offset &&
          Load.Offset <= Variable.End)
        return Variable.Name.str();

  const std::optional<State> &S = States[&User - Code.data()];
  if (S && Slot < S->Assigned.size() && !S->Assigned[Slot]) {
    unsigned End = Method.is(AccStatic) ? 0 : 1;
    if (Slot < End)
      return "this";
    MethodDescriptor Parts = splitMethodDescriptor(Method.Descriptor);
    for (auto [Index, Parameter] : enumerate(Parts.Parameters))
      if (End += slotsOf(Parameter); Slot < End)
        return "<parameter" + utostr(Index + 1) + ">";
  }
  return "<local" + utostr(Slot) + ">";
}

std::string NullMessages::Producers::expression(const BytecodeInstruction &User,
                                                size_t Slot, unsigned Detail,
                                                size_t &Indices) const {
  const BytecodeInstruction *I = Detail ? operand(User, Slot) : nullptr;
  if (!I)
    return "";
  switch (I->Op) {
  case Opcode::Iload:
  case Opcode::Aload:
    return local(*I, User);
  case Opcode::Aconst_null:
    return "null";
  case Opcode::Sipush:
    return itostr(I->Operand);
  case Opcode::Iaload:
  case Opcode::Aaload: {
    if (++Indices > MaxIndices)
      return "";
    std::string Array = expression(*I, 0, Detail - 1, Indices);
    std::string Index = expression(*I, 1, Detail, Indices);
    return (Array.empty() ? "<array>" : Array) + "[" +
           (Index.empty() ? "..." : Index) + "]";
  }
  case Opcode::Getstatic: {
    const FieldEntry &Field = *Pool.get<FieldEntry>(I->Operand);
    return shortClassName(Field.Class) + "." + Field.Name.str();
  }
  case Opcode::Getfield: {
    std::string Object = expression(*I, 0, Detail - 1, Indices);
    return Object + (Object.empty() ? "" : ".") +
           Pool.get<FieldEntry>(I->Operand)->Name.str();
  }
  default:
    return isCall(I->Op) ? methodName(*Pool.get<MethodEntry>(I->Operand)) : "";
  }
}

NullMessages::NullMessages(const MethodInfo &Method,
                           ArrayRef<BytecodeInstruction> Instructions)
    : Analysis(std::make_unique<Producers>(Method, Instructions)) {}

NullMessages::~NullMessages() = default;

std::string NullMessages::at(uint32_t Offset) const {
  size_t Index = Analysis->indexAt(Offset);
  if (Index == Analysis->Code.size() || Analysis->Code[Index].Offset != Offset)
    return "";
  const BytecodeInstruction &I = Analysis->Code[Index];
  std::string Action = Analysis->action(I);
  if (Action.empty())
    return "";
  size_t Indices = 0;
  std::string Cause = Analysis->expression(I, 0, MaxDetail, Indices);
  if (Cause.empty())
    return "Cannot " + Action;
  bool IsResult = isCall(Analysis->operand(I, 0)->Op);
  return "Cannot " + Action + " because " +
         (IsResult ? "the return value of \"" : "\"") + Cause + "\" is null";
}
