//===- PointsTo.cpp - Which objects each reference may name ---------------===//

#include "Link/PointsTo.h"
#include "jvm2spirv/Shape/StructMembers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

PointsTo::PointsTo(Program &P, ShapeQuery &Query, Function &F)
    : Graph(P, Query), P(P) {
  ReversePostOrderTraversal<Function *> Order(&F);
  Last.try_emplace(&F.getEntryBlock());
  do {
    Changed = Graph.Changed = false;
    for (BasicBlock *Block : Order)
      if (Last.contains(Block))
        visit(*Block);
  } while (Changed || Graph.Changed);
}

bool PointsTo::reaches(const Instruction &I) const {
  const Instruction *End = Last.lookup(I.getParent());
  return End && !End->comesBefore(&I);
}

PointsTo::Fact PointsTo::anything(const Type *Ty) {
  return Ty->isPointerTy() ? Fact{.Objects = {UnknownObject}}
                           : Fact{.Varies = true};
}

PointsTo::Fact PointsTo::factOf(Value *V) const {
  auto *Fixed = dyn_cast<Constant>(V);
  if (!Fixed)
    return Facts.lookup(V);
  return V->getType()->isPointerTy() ? Fact{.Objects = {NullObject}}
                                     : Fact{Fixed};
}

PointsTo::Fact PointsTo::decide(bool MayBeTrue, bool MayBeFalse) const {
  if (MayBeTrue == MayBeFalse)
    return {.Varies = MayBeTrue};
  return {ConstantInt::getBool(P.M.getContext(), MayBeTrue)};
}

void PointsTo::merge(Value *V, const Fact &New) {
  if (V->getType()->isVoidTy())
    return;
  Fact &Old = Facts[V];
  Changed |= unite(Old.Objects, New.Objects);
  if (Old.Varies || (!New.Varies && (!New.Known || New.Known == Old.Known)))
    return;
  Old.Varies = New.Varies || Old.Known;
  Old.Known = Old.Varies ? nullptr : New.Known;
  Changed = true;
}

void PointsTo::visit(BasicBlock &Block) {
  for (Instruction &I : Block) {
    merge(&I, evaluate(I));
    if (I.isTerminator()) {
      Last[&Block] = &I;
      return visitTerminator(I);
    }
    if (Constant *Holds =
            P.isOp(&I, OpKind::Check) ? constantOf(I.getOperand(0)) : nullptr;
        Holds && Holds->isZeroValue()) {
      Last[&Block] = &I;
      return;
    }
  }
}

void PointsTo::visitTerminator(Instruction &I) {
  auto Reach = [&](BasicBlock *To) {
    Changed |= Edges.insert({I.getParent(), To}).second;
    Last.try_emplace(To);
  };
  if (auto *Invoke = dyn_cast<InvokeInst>(&I)) {
    // What any other invoke throws is known once it is inlined.
    if (!P.isOp(&I, OpKind::Throw))
      return Reach(Invoke->getNormalDest());
    ObjectSet Thrown = objectsOf(I.getOperand(0));
    erase(Thrown, NullObject);
    merge(Invoke->getLandingPadInst(), {.Objects = Thrown});
    return Reach(Invoke->getUnwindDest());
  }
  if (I.getNumSuccessors() == 0)
    return;

  auto *Switch = dyn_cast<SwitchInst>(&I);
  Fact Condition = Switch || I.getNumSuccessors() > 1 ? factOf(I.getOperand(0))
                                                      : Fact{.Varies = true};
  if (auto *Known = dyn_cast_or_null<ConstantInt>(Condition.Known))
    Reach(Switch ? Switch->findCaseValue(Known)->getCaseSuccessor()
                 : I.getSuccessor(Known->isZero()));
  else if (Condition.Known || Condition.Varies)
    for_each(successors(&I), Reach);
}

PointsTo::Fact PointsTo::evaluate(Instruction &I) {
  if (const ObjectOp *Op = P.getOp(&I))
    return evaluate(cast<CallBase>(I), *Op);
  if (I.isTerminator() || isa<LandingPadInst>(I))
    return {};
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (Use &Incoming : Phi->incoming_values())
      if (reaches(*Phi->getIncomingBlock(Incoming), *I.getParent()))
        merge(Phi, factOf(Incoming));
    return {};
  }
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    Fact Condition = factOf(Select->getCondition());
    if (Condition.Known)
      return factOf(I.getOperand(Condition.Known->isZeroValue() ? 2 : 1));
    if (Condition.Varies)
      for (unsigned Side : {1, 2})
        merge(Select, factOf(I.getOperand(Side)));
    return {};
  }
  if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy())
    return compare(I);
  return fold(I);
}

PointsTo::Fact PointsTo::fold(Instruction &I) const {
  SmallVector<Constant *> Operands;
  for (Value *Operand : I.operands()) {
    Fact Input = isa<Function>(Operand) ? Fact{cast<Function>(Operand)}
                                        : factOf(Operand);
    if (Input.Varies)
      return {.Varies = true};
    Operands.push_back(Input.Known);
  }
  if (is_contained(Operands, nullptr))
    return {};
  Constant *Result =
      ConstantFoldInstOperands(&I, Operands, P.M.getDataLayout());
  return isa_and_nonnull<ConstantInt, ConstantFP>(Result)
             ? Fact{Result}
             : Fact{.Varies = true};
}

PointsTo::Fact PointsTo::compare(Instruction &I) const {
  ObjectSet Left = objectsOf(I.getOperand(0)),
            Right = objectsOf(I.getOperand(1));
  bool MayBeSame = false, MayDiffer = false;
  for (ObjectId A : Left) {
    const AbstractObject &Object = Graph[A];
    bool IsSingle = A == NullObject || Object.Kind == ObjectKind::Literal ||
                    (Object.Kind == ObjectKind::Host && Object.Level == 0);
    for (ObjectId B : Right) {
      MayBeSame |= A == B || A == UnknownObject || B == UnknownObject ||
                   Graph.mayBeInterned(A, B) || Graph.mayBecome(A, B) ||
                   Graph.mayBecome(B, A);
      MayDiffer |= A != B || !IsSingle;
    }
  }
  if (cast<ICmpInst>(I).getPredicate() == CmpInst::ICMP_NE)
    std::swap(MayBeSame, MayDiffer);
  return decide(MayBeSame, MayDiffer);
}

bool PointsTo::passes(const ObjectOp &Op, ObjectId Id) const {
  bool Passes;
  if (Id == NullObject)
    Passes = Op.Condition == Filter::CastsTo;
  else if (Op.Condition == Filter::Selects)
    Passes = P.select(Graph[Id].Class, *Op.Method) == Op.Target;
  else
    Passes = P.isAssignable(Graph[Id].Class, Op.Class);
  return Passes != Op.Negated;
}

bool PointsTo::canStore(ObjectId Array, ObjectId Object) const {
  return Object == NullObject || Object == UnknownObject ||
         Array == UnknownObject ||
         P.isAssignable(Graph[Object].Class,
                        classOfDescriptor(Graph[Array].elementDescriptor()));
}

ObjectSet PointsTo::targetsOf(const CallBase &Access) const {
  const ObjectOp &Op = *P.getOp(&Access);
  bool IsAtomic = Op.Kind == OpKind::Atomic || Op.Kind == OpKind::Exchange;
  Type *Element = Op.Kind == OpKind::Load ? Access.getType()
                  : Op.Kind == OpKind::Length
                      ? nullptr
                      : Access.getArgOperand(Access.arg_size() - 1)->getType();
  bool IsOfMemory =
      Op.Kind == OpKind::Peek || Op.Kind == OpKind::Poke ||
      (IsAtomic && Access.getArgOperand(2)->getType()->isIntegerTy(64));
  auto Applies = [&](ObjectId Id) {
    const AbstractObject &Object = Graph[Id];
    if (Id == NullObject || Id == UnknownObject)
      return Id == UnknownObject;
    if (IsOfMemory)
      return Object.Class == MemoryClass;
    if (Op.Field && !Op.Field->Owner)
      return Object.Kind == ObjectKind::Fresh && !Object.isArray();
    if (Op.Field)
      return Op.Field->Owner == P.Parameters ||
             P.isAssignable(Object.Class, Op.Field->Owner->Name);
    return Object.isArray() &&
           (!Element || P.stackType(Object.elementDescriptor()) == Element);
  };
  ObjectSet Targets = objectsOf(Access.getArgOperand(IsAtomic));
  erase_if(Targets, std::not_fn(Applies));
  return Targets;
}

PointsTo::Fact PointsTo::allocate(CallBase &Site, const ObjectOp &Op) {
  if (Op.Space == AddressSpace::Global)
    return {.Objects = {Graph.row(Op.Class)}};
  ObjectId Id = Graph.fresh(Site);
  if (Op.Kind == OpKind::NewArray)
    for (unsigned Level = 1; Level < Site.arg_size(); ++Level)
      Graph.fresh(Site, Level);
  if (Op.Kind == OpKind::Make)
    for (Use &Operand : Site.args())
      Graph.write(Id,
                  &P.operandField(Operand.getOperandNo(), Operand->getType()),
                  objectsOf(Operand));
  return {.Objects = {Id}};
}

PointsTo::Fact PointsTo::getStatic(const FieldInfo &Field) {
  if (isReference(Field.Descriptor))
    return {.Objects = {Graph.atStep(Graph.stepOf(NoObject, Field))}};
  if (!Field.is(AccFinal))
    return {.Varies = true};
  // Code under `if (DEBUG)` is not looked at until the host has answered.
  const Found *Answer = Graph.Query.found(Graph.stepOf(NoObject, Field));
  if (!Answer || Answer->Kind != Form::Constant)
    return {.Varies = Answer != nullptr};
  Type *Ty = P.stackType(Field.Descriptor);
  APInt Bits = APInt(64, Answer->Bits).trunc(Ty->getPrimitiveSizeInBits());
  return {
      ConstantExpr::getBitCast(ConstantInt::get(Ty->getContext(), Bits), Ty)};
}

PointsTo::Fact PointsTo::getField(CallBase &Access, const FieldInfo &Field) {
  if (Access.arg_empty())
    return getStatic(Field);
  ObjectSet Targets = targetsOf(Access);
  Fact Result{.Varies = !isReference(Field.Descriptor)};
  if (!Result.Varies)
    Graph.tableLinkedObjects(Targets);
  for (ObjectId Id : Targets)
    unite(Result.Objects, Graph.read(Id, &Field));
  return Result;
}

PointsTo::Fact PointsTo::getLength(CallBase &Access) const {
  ObjectSet Targets = targetsOf(Access);
  if (Targets.size() != 1 || Graph[Targets.front()].Kind != ObjectKind::Fresh)
    return {.Varies = !Targets.empty()};
  const AbstractObject &Array = Graph[Targets.front()];
  return factOf(Array.Site->getArgOperand(Array.Level));
}

PointsTo::Fact PointsTo::evaluate(CallBase &Call, const ObjectOp &Op) {
  auto Operand = [&](unsigned I) { return objectsOf(Call.getArgOperand(I)); };
  Fact Result{.Varies = !Call.getType()->isPointerTy()};
  bool MayPass = false, MayFail = false;
  switch (Op.Kind) {
  case OpKind::Kernel:
    return {.Objects = {KernelObject}};
  case OpKind::Literal:
    return {.Objects = {Graph.literal(Op.Class, Op.Text)}};
  case OpKind::ClassOf:
    for (ObjectId Id : Operand(0))
      unite(Result.Objects,
            Id <= UnknownObject
                ? Id
                : Graph.literal("java/lang/Class", Graph[Id].Class));
    return Result;
  case OpKind::New:
  case OpKind::NewArray:
  case OpKind::Make:
    return allocate(Call, Op);
  case OpKind::GetField:
    return getField(Call, *Op.Field);
  case OpKind::Length:
    return getLength(Call);
  case OpKind::Load:
    if (!Result.Varies)
      for (ObjectId Id : targetsOf(Call))
        unite(Result.Objects, Graph.read(Id, nullptr));
    return Result;
  case OpKind::PutField:
  case OpKind::Store:
  case OpKind::Atomic:
  case OpKind::Exchange:
    if (Call.arg_size() == 1)
      Graph.writeStatic(*Op.Field);
    else
      for (ObjectId Id : targetsOf(Call))
        Graph.write(Id, Op.Field, Operand(Call.arg_size() - 1));
    return Result;
  case OpKind::Storable:
    for (ObjectId Array : targetsOf(Call))
      for (ObjectId Id : Operand(1))
        (canStore(Array, Id) ? MayPass : MayFail) = true;
    return decide(MayPass, MayFail);
  case OpKind::Test:
    for (ObjectId Id : Operand(0))
      if (Id == UnknownObject)
        MayPass = MayFail = true;
      else if (Id != NullObject || Op.Condition != Filter::Selects)
        (passes(Op, Id) ? MayPass : MayFail) = true;
    return decide(MayPass, MayFail);
  case OpKind::Narrow:
    for (ObjectId Id : Operand(0))
      if (Id == UnknownObject || passes(Op, Id))
        Result.Objects.push_back(Id);
    return Result;
  case OpKind::Column:
    for (ObjectId Id : Operand(0))
      unite(Result.Objects, Graph.columnOf(Id, Op.Index));
    return Result;
  case OpKind::Dispatch:
    // With no receiver left, every target has been split off.
    return all_of(Operand(0), [](ObjectId Id) { return Id == NullObject; })
               ? Fact()
               : anything(Call.getType());
  default:
    return anything(Call.getType());
  }
}
