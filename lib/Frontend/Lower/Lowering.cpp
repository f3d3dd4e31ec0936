//===- Lowering.cpp - Builds the kernel function --------------------------===//

#include "Lower/Lowering.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

Lowering::Lowering(Program &P, PointsTo &Facts, Placement &Plan,
                   Function &Source)
    : P(P), Facts(Facts), Graph(Facts.Graph), Query(Graph.Query), Plan(Plan),
      Source(Source), B(P), Arguments(Source.getContext()), Arrays(P) {}

/// Puts the fields of new objects in registers, and folds tags away.
static void simplify(Function &F) {
  SmallVector<AllocaInst *> Registers;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && isAllocaPromotable(Slot))
      Registers.push_back(Slot);
  DominatorTree Dominators(F);
  PromoteMemToReg(Registers, Dominators);

  constexpr unsigned MaxRounds = 8;
  TargetTransformInfo Costs(F.getDataLayout());
  bool Changed = true;
  for (unsigned Round = 0; Round < MaxRounds && std::exchange(Changed, false);
       ++Round) {
    ReversePostOrderTraversal<Function *> Order(&F);
    for (BasicBlock *Block : Order)
      Changed |= SimplifyInstructionsInBlock(Block);
    Changed |= removeUnreachableBlocks(F);
    for (WeakVH Block : SmallVector<WeakVH>(make_pointer_range(F)))
      if (Block)
        Changed |= simplifyCFG(cast<BasicBlock>(Block), Costs);
    Changed |= removeUnreachableBlocks(F);
  }
}

Expected<Function &> Lowering::run(StringRef Name,
                                   std::vector<Site> &AllSites) {
  Sites = &AllSites;
  Kernel = Function::Create(FunctionType::get(B.getVoidTy(), false),
                            Function::ExternalLinkage, toIdentifier(Name), P.M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  Kernel->setSubprogram(Source.getSubprogram());
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Kernel));

  ReversePostOrderTraversal<Function *> Order(&Source);
  for (BasicBlock *Block : Order)
    Starts[Block] = B.createBlock();
  Current = &Source.getEntryBlock().front();
  B.SetCurrentDebugLocation(Current->getDebugLoc());
  initialisePrivateState();
  B.CreateBr(Starts[&Source.getEntryBlock()]);
  for (BasicBlock *Block : Order)
    lowerBlock(*Block);
  for (BasicBlock *Block : Order)
    for (PHINode &Phi : Block->phis())
      completePhi(Phi);
  refuseUnusedStrings();
  refuseAbsentFields();
  // Further reasons are not worth minutes in the optimiser.
  constexpr unsigned MaxRefusedInstructions = 30000;
  if (!P.Refusals.empty() &&
      Kernel->getInstructionCount() > MaxRefusedInstructions)
    return make_error<DiagnosticError>(P.Refusals);

  Kernel = Arguments.attachTo(*Kernel);
  for (llvm::Argument &Parameter : Kernel->args())
    if (std::optional<jvm2spirv::Argument> Pool = getDescription(Parameter);
        Pool && Pool->Kind == ArgumentKind::Pool) {
      Pool->Size = LaunchExpr::constant(RowsPerItem[Graph.row(Pool->Table)]);
      setDescription(Parameter, *Pool);
    }
  simplify(*Kernel);
  return *Arrays.resolve(*Kernel);
}

void Lowering::lowerBlock(BasicBlock &Block) {
  B.SetInsertPoint(Starts[&Block]);
  for (Instruction &I : Block) {
    Current = &I;
    if (I.getDebugLoc())
      B.SetCurrentDebugLocation(I.getDebugLoc());
    noteUnknownUse(I);
    Parts Result = lower(I);
    if (!I.getType()->isVoidTy())
      Values[&I] = std::move(Result);
  }
  Ends[&Block] = B.GetInsertBlock();
}

void Lowering::completePhi(PHINode &Phi) {
  const Layout &Shape = Plan.layoutOf(&Phi);
  // A switch may have several edges to one block, which must agree.
  SmallDenseMap<BasicBlock *, SmallVector<Value *>> FromBlock;
  for (Use &Incoming : Phi.incoming_values()) {
    BasicBlock *End = Ends.lookup(Phi.getIncomingBlock(Incoming));
    auto [It, IsNew] = FromBlock.try_emplace(End);
    if (IsNew) {
      B.SetInsertPoint(End->getTerminator());
      It->second = flatten(get(Incoming), Shape);
    }
    for (auto [Part, V] : zip(Phis[&Phi], It->second))
      cast<PHINode>(Part)->addIncoming(V, End);
  }
}

Parts Lowering::refuse(const Twine &Message, const Twine &Help) {
  P.refuse(*Current, Message, Help);
  return {};
}

/// Copying a reference is no use of it.
void Lowering::noteUnknownUse(Instruction &I) {
  if (isa<PHINode, SelectInst>(I) || P.isOp(&I, OpKind::Narrow) ||
      P.isOp(&I, OpKind::Storable))
    return;
  bool Copies = P.isOp(&I, OpKind::PutField) || P.isOp(&I, OpKind::Store);
  for (Use &Input : I.operands())
    if ((!Copies || Input.getOperandNo() == 0) &&
        is_contained(Facts.objectsOf(Input), UnknownObject))
      return UnknownUses.push_back(&I);
}

/// The only other source of unknown references is a refusal.
void Lowering::refuseAbsentFields() {
  if (HasAbsentFields && P.Refusals.empty())
    for (Instruction *Use : UnknownUses)
      P.refuse(*Use,
               "cannot use this field of a StructArray's element: it takes no "
               "bytes in the struct, and stays on the host",
               "use a primitive, a @Length array or a nested struct, or a "
               "plain array of objects");
}

Parts Lowering::copy(Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands()) {
    auto *Block = dyn_cast<BasicBlock>(Operand);
    if (!isa<Function>(Operand))
      Operand = Block ? Starts[Block] : scalar(Operand);
  }
  if (getOperation(&I) == Operation::Barrier &&
      !isa<ConstantInt>(Copy->getOperand(0)))
    Copy->setOperand(0, B.getInt32(3));
  return {B.Insert(Copy)};
}

Parts Lowering::lower(Instruction &I) {
  if (const ObjectOp *Operation = P.getOp(&I))
    return lower(cast<Call>(I), *Operation);
  // What follows a throw is unreachable, and drivers delete the way to that.
  if (isa<ReturnInst, UnreachableInst>(I))
    return {B.CreateRetVoid()};
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    const Layout &Shape = Plan.layoutOf(Phi);
    for (Type *Ty : Shape.Types)
      Phis[Phi].push_back(B.CreatePHI(Ty, Phi->getNumIncomingValues()));
    return assembleAll(Shape, Phis[Phi]);
  }
  if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy()) {
    Value *Same = areSame(I.getOperand(0), I.getOperand(1));
    return {cast<ICmpInst>(I).getPredicate() == CmpInst::ICMP_EQ
                ? Same
                : B.CreateNot(Same)};
  }
  if (isa<SelectInst>(I) && I.getType()->isPointerTy()) {
    const Layout &Shape = Plan.layoutOf(&I);
    SmallVector<Value *> Chosen = flatten(get(I.getOperand(1)), Shape);
    for (auto [Then, Else] : zip(Chosen, flatten(get(I.getOperand(2)), Shape)))
      Then = B.CreateSelect(scalar(I.getOperand(0)), Then, Else);
    return assembleAll(Shape, Chosen);
  }
  return copy(I);
}

Parts Lowering::lower(Call &I, Op Operation) {
  Value *First = I.arg_empty() ? nullptr : I.getArgOperand(0);
  switch (Operation.Kind) {
  case OpKind::Kernel:
  case OpKind::Literal:
    return reference(Facts.objectsOf(&I).front());
  case OpKind::ClassOf:
    return {selectOver(get(First), Facts.objectsOf(First), [&](ObjectId Id) {
      return B.getInt32(Id <= UnknownObject ? NullObject
                                            : Graph.literal("java/lang/Class",
                                                            Graph[Id].Class));
    })};
  case OpKind::GetField:
    return lowerGetField(I, *Operation.Field);
  case OpKind::PutField:
    lowerPutField(I, *Operation.Field);
    return {};
  case OpKind::New:
  case OpKind::Make:
    return lowerNew(I, Operation);
  case OpKind::NewArray:
    return lowerNewArray(I, Operation);
  case OpKind::Length:
    return lowerLength(I);
  case OpKind::Load:
    return lowerLoad(I);
  case OpKind::Store:
    lowerStore(I);
    return {};
  case OpKind::Storable:
    return {lowerStorable(I)};
  case OpKind::Test:
    return {isOneOf(First, [&](ObjectId Id) {
      return Id == UnknownObject || Facts.passes(Operation, Id);
    })};
  case OpKind::Narrow:
    return get(First);
  case OpKind::Require:
    lowerRequire(I, Operation);
    return {};
  case OpKind::Check:
  case OpKind::Throw:
  case OpKind::Print:
    lowerReport(I, Operation);
    return {};
  case OpKind::Atomic:
  case OpKind::Exchange:
    return lowerAtomic(I, Operation);
  case OpKind::Peek:
  case OpKind::Poke:
    return lowerMemoryAccess(I, Operation);
  case OpKind::Column:
    return {selectOver(get(First), Facts.objectsOf(First), [&](ObjectId Id) {
      return B.getInt32(Graph.columnOf(Id, Operation.Index));
    })};
  case OpKind::Absent:
    HasAbsentFields = true;
    return reference(UnknownObject);
  case OpKind::PassId:
    return {Arguments.get({.Kind = ArgumentKind::PassId, .Path = "passId"})};
  case OpKind::Refuse:
    return refuse(Operation.Text, Operation.Help);
  case OpKind::Dispatch:
    // The linker has split off each receiver that has the method.
    for (ObjectId Id : Facts.objectsOf(First))
      if (Id > UnknownObject)
        refuse("cannot call " + describeMethod(*Operation.Method) + ": " +
                   simpleName(Graph[Id].Class) + " does not implement it",
               "check the class path, and compile the sources again");
    return {};
  case OpKind::Call:
  case OpKind::GetStruct:
  case OpKind::PutStruct:
    // Left only where the operands come from something that was refused.
    return {};
  }
  return {};
}
