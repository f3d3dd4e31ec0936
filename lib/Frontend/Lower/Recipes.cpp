//===- Recipes.cpp - What the host needs to throw or print ----------------===//
//
// A recipe's holes become the words that the kernel records. Where a reference
// may name several objects, its tag is a word that chooses between their cases.
//
//===----------------------------------------------------------------------===//

#include "Lift/Intrinsics.h"
#include "Lower/Lowering.h"
#include "jvm2spirv/ClassFile/Bytecode.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

static constexpr unsigned MaxDepth = 128, MaxNodes = 1 << 16, MaxSpread = 64;

static json::Array describeTrace(const DILocation *Location) {
  json::Array Frames;
  for (const SourceFrame &Frame : getTrace(Location))
    if (!isLambdaClass(Frame.Class) &&
        Frame.Class != "kotlin.jvm.internal.Intrinsics" &&
        !StringRef(Frame.Class).starts_with("org.jvm2spirv.core.device."))
      Frames.push_back(json::Object{{"class", json::fixUTF8(Frame.Class)},
                                    {"method", json::fixUTF8(Frame.Method)},
                                    {"file", json::fixUTF8(Frame.File)},
                                    {"line", Frame.Line}});
  return Frames;
}

static size_t numberOf(Value *Word, SmallVectorImpl<Value *> &Words) {
  size_t Number = find(Words, Word) - Words.begin();
  if (Number == Words.size())
    Words.push_back(Word);
  return Number;
}

/// \p Descriptor is a primitive's, or a reference's for a handle.
static json::Value word(Value *V, StringRef Descriptor,
                        SmallVectorImpl<Value *> &Words) {
  return json::Object{{"word", numberOf(V, Words)},
                      {"type", isReference(Descriptor)
                                   ? "handle"
                                   : sourceNameOfDescriptor(Descriptor)}};
}

/// Whether code other than a constructor writes a declared field of an object.
static bool isSetLater(Program &P, const PointsTo &Facts, Function &F,
                       ObjectId Id, const FieldInfo &Field) {
  return Field.Owner && !Field.is(AccFinal) &&
         any_of(instructions(F), [&](const Instruction &I) {
           return P.isOp(&I, OpKind::PutField) &&
                  P.getOp(&I)->Field == &Field &&
                  is_contained(Facts.objectsOf(I.getOperand(0)), Id) &&
                  P.methodAt(*I.getDebugLoc()).Name != "<init>";
         });
}

/// The canonical constructor of a record, if calling it again with the record's
/// components gives an equal one: it may test them, but changes none.
static const MethodInfo *findPlainConstructor(Program &P, StringRef Class) {
  if (!P.isAssignable(Class, "java/lang/Record"))
    return nullptr;
  const ClassFile *File = &cantFail(P.Classes.load(Class));
  std::string Descriptor = "(";
  for (const FieldInfo &Field : File->Fields)
    if (!Field.is(AccStatic))
      Descriptor += Field.Descriptor;
  const MethodInfo *Canonical = File->findMethod("<init>", Descriptor + ")V");
  auto Code = Canonical && Canonical->Code
                  ? expectedToOptional(decode(*Canonical))
                  : std::nullopt;
  if (!Code)
    return nullptr;
  using enum Opcode;
  for (auto [Before, I] : zip(*Code, drop_begin(*Code)))
    if ((I.Op >= Istore && I.Op <= Astore) || I.Op == Iinc ||
        (I.Op == Putfield && (Before.Op < Iload || Before.Op > Aload)))
      return nullptr;
  return Canonical;
}

json::Value Lowering::choose(const Operand &Object, Record &Into,
                             function_ref<json::Value(ObjectId)> Each) {
  if (Object.Objects.size() < 2 || !Object.Lowered.Scalar)
    return Each(Object.Objects.size() == 1 ? Object.Objects.front()
                                           : NullObject);
  json::Object Cases;
  for (ObjectId Id : Object.Objects)
    Cases[std::to_string(Id)] = Each(Id);
  return json::Object{{"choice", numberOf(Object.Lowered.Scalar, Into.Words)},
                      {"cases", std::move(Cases)}};
}

json::Value Lowering::describeFresh(ObjectId Id, const Parts &Lowered,
                                    Record &Into) {
  const AbstractObject &Object = Graph[Id];
  // Every case is recorded, so read some slot even if this is not the one.
  Parts Safe = Lowered;
  Safe.Index = Lowered.Index ? B.CreateSelect(is(Lowered, Id), Lowered.Index,
                                              B.getInt32(0))
                             : B.getInt32(0);
  auto Read = [&](const FieldInfo &Field) {
    return Operand{readField(Id, Safe, Field), Object.Cells.lookup(&Field)};
  };
  auto Describe = [&](const FieldInfo &Field) {
    return isReference(Field.Descriptor)
               ? describe(Read(Field), Into)
               : word(Read(Field).Lowered.Scalar, Field.Descriptor, Into.Words);
  };
  auto DescribeWithName = [&](const FieldInfo &Field) {
    return json::Object{{"owner", Field.Owner->Name.str()},
                        {"field", Field.Name.str()},
                        {"value", Describe(Field)}};
  };
  // Adds what has become of an exception since its construction.
  auto Amend = [&](json::Value Original) -> json::Value {
    json::Array Changes;
    for (const FieldInfo *Field : make_first_range(Object.Cells)) {
      bool IsCause = Field == &lateCauseField(P);
      if (!IsCause && !isSetLater(P, Facts, Source, Id, *Field))
        continue;
      Changes.push_back(IsCause ? json::Object{{"cause", Describe(*Field)}}
                                : DescribeWithName(*Field));
    }
    if (Changes.empty())
      return Original;
    return json::Object{{"amend", std::move(Original)},
                        {"changes", std::move(Changes)}};
  };

  if (const ObjectOp *Made = P.getOp(Object.Site); Made->Kind == OpKind::Make) {
    Described.insert(Id);
    SmallVector<Operand, 2> Inputs;
    for (Use &Input : Object.Site->args())
      Inputs.push_back(
          Read(P.operandField(Input.getOperandNo(), Input->getType())));
    return Amend(fill(Made->Recipe, Inputs, Object.Site->getDebugLoc(), Into));
  }
  if (StringRef Boxed = getBoxedDescriptor(Object.Class); !Boxed.empty())
    return word(Read(*P.valueField(Object.Class)).Lowered.Scalar, Boxed,
                Into.Words);
  if (Object.Cells.contains(&P.textField()))
    return describe(Read(P.textField()), Into);
  if (Object.Cells.contains(&P.originField()))
    return Amend(describe(Read(P.originField()), Into));
  if (const MethodInfo *Canonical = findPlainConstructor(P, Object.Class)) {
    json::Array Components;
    for (const FieldInfo &Field : Canonical->Owner->Fields)
      if (!Field.is(AccStatic))
        Components.push_back(Describe(Field));
    return json::Object{{"record", Object.Class.str()},
                        {"descriptor", Canonical->Descriptor.str()},
                        {"arguments", std::move(Components)}};
  }
  // A value cannot have changed since the text or the exception took it.
  if (Plan.isValue(Id) && Graph.canBecomeRow(Object)) {
    json::Array Fields;
    for (const FieldInfo *Field : make_first_range(Object.Cells))
      Fields.push_back(DescribeWithName(*Field));
    return json::Object{{"copy", Object.Class.str()},
                        {"fields", std::move(Fields)}};
  }
  refuse("cannot print this " + simpleName(Object.Class) +
             ", or put it in an exception: it exists only on the device",
         "pass the numbers that it holds");
  return nullptr;
}

json::Value Lowering::describe(const Operand &Input, Record &Into) {
  if (Into.Depth > MaxDepth || ++Into.Nodes > MaxNodes) {
    refuse("cannot build this text: it grows in a loop, and " + NoStrings,
           "print each part by itself");
    Into.Nodes = MaxNodes;
    return nullptr;
  }
  SaveAndRestore Deeper(Into.Depth, Into.Depth + 1);
  return choose(Input, Into, [&](ObjectId Id) -> json::Value {
    const AbstractObject &Object = Graph[Id];
    if (Id <= UnknownObject)
      return nullptr;
    if (Object.Kind == ObjectKind::Fresh)
      return describeFresh(Id, Input.Lowered, Into);
    if (Object.Kind == ObjectKind::Row)
      return word(handleOf(Id, Input.Lowered.Index), ObjectDescriptor,
                  Into.Words);
    if (Object.Kind == ObjectKind::Host && Object.Level == 0)
      return json::Object{{"object", Object.Step}};
    if (Object.Class != StringClass)
      refuse("cannot print this " + simpleName(Object.Class) + " in a kernel",
             "print numbers and string literals");
    return json::fixUTF8(Object.Text);
  });
}

void Lowering::spread(const Operand &Array, json::Array &Out, Record &Into) {
  if (is_contained(Array.Objects, UnknownObject))
    return;
  ObjectId Id = Array.Objects.size() == 1 ? Array.Objects.front() : NullObject;
  const AbstractObject &Object = Graph[Id];
  auto *Length =
      Object.Site && Object.isArray() && isReference(Object.elementDescriptor())
          ? dyn_cast<ConstantInt>(lengthOf(Id, Array.Lowered))
          : nullptr;
  if (!Length || Length->getZExtValue() > MaxSpread) {
    refuse("cannot format an array of arguments that is not known when the "
           "kernel is compiled",
           "list the arguments in the call, " + Twine(MaxSpread) + " at most");
    return;
  }
  ObjectSet Elements = Graph.read(Id, nullptr);
  for (unsigned I = 0; I < Length->getZExtValue(); ++I)
    Out.push_back(describe(
        {readElement(Id, Array.Lowered, B.getInt32(I)), Elements}, Into));
}

json::Value Lowering::fill(const json::Value &Recipe, ArrayRef<Operand> Inputs,
                           const DILocation *Location, Record &Into) {
  if (const json::Array *List = Recipe.getAsArray()) {
    json::Array Filled;
    for (const json::Value &Part : *List) {
      const json::Object *Hole = Part.getAsObject();
      if (std::optional<int64_t> Number =
              Hole ? Hole->getInteger("spread") : std::nullopt)
        spread(Inputs[*Number], Filled, Into);
      else
        Filled.push_back(fill(Part, Inputs, Location, Into));
    }
    return Filled;
  }
  const json::Object *Node = Recipe.getAsObject();
  if (!Node)
    return Recipe;

  if (std::optional<int64_t> Number = Node->getInteger("operand")) {
    StringRef As = Node->getString("as").value_or("L");
    return isReference(As)
               ? describe(Inputs[*Number], Into)
               : word(Inputs[*Number].Lowered.Scalar, As, Into.Words);
  }
  if (std::optional<int64_t> Number = Node->getInteger("classOf"))
    return choose(Inputs[*Number], Into, [&](ObjectId Id) -> json::Value {
      StringRef Class = Graph[Id].Class;
      return json::fixUTF8(Node->get("binary") ? binaryNameOfClass(Class)
                                               : Class.str());
    });

  // Sorted, since the order of the words must not depend on a hash.
  json::Object Filled;
  for (const auto *Member : json::sortedElements(*Node))
    Filled[Member->first] = fill(Member->second, Inputs, Location, Into);
  if (Node->get("new"))
    Filled["trace"] = describeTrace(Location);
  return Filled;
}

/// Emits a check, or with no \p Holds a print.
void Lowering::emitSite(Value *Holds, json::Value Recipe,
                        const Record &Recorded) {
  SmallVector<Value *> Operands;
  if (Holds)
    Operands.push_back(Holds);
  Operands.push_back(B.getInt32(Sites->size()));
  append_range(Operands, Recorded.Words);
  Sites->push_back(
      {static_cast<unsigned>(Recorded.Words.size()), std::move(Recipe)});
  createOperation(B, Holds ? Operation::Check : Operation::Print, Operands);
}

void Lowering::require(Value *Holds, StringRef Class, const Twine &Message) {
  Record None;
  emitSite(Holds,
           fill(exceptionRecipe(Class, json::fixUTF8(Message.str())), {},
                B.getCurrentDebugLocation(), None),
           None);
}

void Lowering::lowerReport(Call &Report, Op Operation) {
  SmallVector<Operand, 3> Inputs;
  for (Value *Input : Report.args())
    Inputs.push_back({get(Input), Facts.objectsOf(Input)});
  Record Recorded;
  if (Operation.Kind == OpKind::Throw) {
    erase(Inputs[0].Objects, NullObject);
    json::Value Recipe = describe(Inputs[0], Recorded);
    return emitSite(B.getFalse(), std::move(Recipe), Recorded);
  }

  json::Value Recipe = fill(Operation.Recipe, ArrayRef(Inputs).drop_front(),
                            Report.getDebugLoc(), Recorded);
  if (Operation.Kind == OpKind::Check)
    return emitSite(Inputs[0].Lowered.Scalar, std::move(Recipe), Recorded);
  dispatch(Inputs[0].Lowered, Inputs[0].Objects, nullptr, [&](ObjectId Id) {
    if (Id != NullObject && Graph[Id].Kind != ObjectKind::Literal)
      return refuse("cannot print to this stream in a kernel: a device has no "
                    "input or output",
                    "name System.out or System.err in the call: write "
                    "x -> System.out.println(x), not System.out::println");
    (*Recipe.getAsObject())["stream"] = Graph[Id].Text == "err" ? "err" : "out";
    emitSite(nullptr, Recipe, Recorded);
    return Parts();
  });
}

void Lowering::refuseUnusedStrings() {
  for (ObjectId Id = 0; Id < Graph.size(); ++Id)
    for (const auto &[Field, Held] : Graph[Id].Cells)
      if (Field && !Field->Owner)
        Described.insert(Held.begin(), Held.end());
  for (ObjectId Id = 0; Id < Graph.size(); ++Id) {
    const ObjectOp *Made = Graph[Id].Site ? P.getOp(Graph[Id].Site) : nullptr;
    if (Made && Made->Kind == OpKind::Make && Made->Method &&
        !Described.contains(Id))
      P.refuse(*Graph[Id].Site,
               "cannot call " + describeMethod(*Made->Method) +
                   " in a kernel: " + NoStrings,
               NoStringsHelp);
  }
}
