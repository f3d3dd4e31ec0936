//===- Operations.cpp - Target-neutral calls in kernel IR -----------------===//

#include "jvm2spirv/IR/Operations.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

/// What the optimiser may assume of an operation.
enum class Behaviour : uint8_t {
  Id,         ///< Pure, and from 0 to one below the greatest value.
  Size,       ///< Pure and positive.
  Barrier,    ///< Convergent, and touches any memory.
  Collective, ///< Convergent, and touches no memory of the kernel's.
  Check,      ///< May leave the kernel, as a call that throws does.
  Output,     ///< Touches no memory of the kernel's.
};

struct OperationInfo {
  StringLiteral Name;
  Behaviour Kind;
  unsigned ResultBits; ///< 0 for void.
  unsigned FixedCount; ///< The operands before the words.
};

} // namespace

/// In the order of the enumeration.
static constexpr OperationInfo Operations[] = {
    {"j2s.global.id", Behaviour::Id, 32, 1},
    {"j2s.local.id", Behaviour::Id, 32, 1},
    {"j2s.group.id", Behaviour::Id, 32, 1},
    {"j2s.global.size", Behaviour::Size, 32, 1},
    {"j2s.local.size", Behaviour::Size, 32, 1},
    {"j2s.group.count", Behaviour::Size, 32, 1},
    {"j2s.slice.item", Behaviour::Id, 64, 0},
    {"j2s.barrier", Behaviour::Barrier, 0, 1},
    {"j2s.check", Behaviour::Check, 0, 2},
    {"j2s.print", Behaviour::Output, 0, 1},
    {"j2s.subgroup.size", Behaviour::Size, 32, 0},
    {"j2s.subgroup.lane", Behaviour::Id, 32, 0},
    {"j2s.subgroup.shuffle", Behaviour::Collective, 32, 2},
    {"j2s.subgroup.ballot", Behaviour::Collective, 64, 1},
};

static constexpr MathFunction MathFunctions[] = {
#define MATH_FUNCTION(Name, Arity, LibDevice, Fast)                            \
  {Name, Arity, LibDevice, Fast},
#include "jvm2spirv/IR/MathFunctions.def"
};

static constexpr StringLiteral MathPrefix = "j2s.math.";

static void markPure(Function &F) {
  F.setDoesNotAccessMemory();
  F.setDoesNotThrow();
  F.setWillReturn();
  F.setNoSync();
  F.setSpeculatable();
}

/// Says that \p F returns \p Least plus a non-negative value below the
/// greatest.
static void markRange(Function &F, unsigned Least) {
  unsigned Bits = F.getReturnType()->getIntegerBitWidth();
  ConstantRange Range(APInt(Bits, Least),
                      APInt::getSignedMaxValue(Bits) + Least);
  F.addRetAttr(Attribute::get(F.getContext(), Attribute::Range, Range));
  F.addRetAttr(Attribute::NoUndef);
}

static void addAttributes(Function &F, Behaviour Kind) {
  switch (Kind) {
  case Behaviour::Id:
  case Behaviour::Size:
    markPure(F);
    markRange(F, Kind == Behaviour::Size ? 1 : 0);
    return;
  case Behaviour::Collective:
    F.setOnlyAccessesInaccessibleMemory();
    [[fallthrough]];
  case Behaviour::Barrier:
    F.setConvergent();
    F.setDoesNotThrow();
    F.setWillReturn();
    return;
  case Behaviour::Output:
    F.setDoesNotThrow();
    F.setWillReturn();
    [[fallthrough]];
  case Behaviour::Check:
    // A check is not nounwind, which keeps each store on its side of it.
    F.setOnlyAccessesInaccessibleMemory();
    F.setNoSync();
    return;
  }
}

static SmallVector<Type *> typesOf(ArrayRef<Value *> Values) {
  return SmallVector<Type *>(
      map_range(Values, [](Value *V) { return V->getType(); }));
}

static StringRef calleeName(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? Callee->getName() : StringRef();
}

CallInst *jvm2spirv::createOperation(IRBuilderBase &Builder, Operation Op,
                                     ArrayRef<Value *> Arguments) {
  const OperationInfo &Info = Operations[static_cast<size_t>(Op)];
  Module &M = *Builder.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Info.Name);
  if (!Callee) {
    Type *Result = Info.ResultBits ? Builder.getIntNTy(Info.ResultBits)
                                   : Builder.getVoidTy();
    bool TakesWords = Op == Operation::Check || Op == Operation::Print;
    Callee = Function::Create(
        FunctionType::get(
            Result, typesOf(Arguments.take_front(Info.FixedCount)), TakesWords),
        Function::ExternalLinkage, Info.Name, M);
    addAttributes(*Callee, Info.Kind);
  }
  return Builder.CreateCall(Callee, Arguments);
}

std::optional<Operation> jvm2spirv::getOperation(const Value *V) {
  StringRef Name = calleeName(V);
  if (!Name.starts_with("j2s."))
    return std::nullopt;
  for (auto [Index, Info] : enumerate(Operations))
    if (Info.Name == Name)
      return static_cast<Operation>(Index);
  return std::nullopt;
}

SmallVector<CallInst *> jvm2spirv::findOperations(Function &F, Operation Op) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (getOperation(&I) == Op)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

unsigned jvm2spirv::getDimension(const CallInst &Call) {
  return cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue();
}

const MathFunction *jvm2spirv::findMathFunction(StringRef Name) {
  const auto *Found = find_if(
      MathFunctions, [&](const MathFunction &F) { return F.Name == Name; });
  return Found == std::end(MathFunctions) ? nullptr : Found;
}

std::optional<unsigned> jvm2spirv::getMathArity(StringRef Name) {
  if (const MathFunction *Found = findMathFunction(Name))
    return Found->Arity;
  return std::nullopt;
}

CallInst *jvm2spirv::createMathCall(IRBuilderBase &Builder, StringRef Name,
                                    ArrayRef<Value *> Arguments) {
  Type *Ty = Arguments.front()->getType();
  std::string Symbol = (MathPrefix + Name + ".").str();
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    Symbol += "v" + std::to_string(Vector->getNumElements());
  Symbol += "f" + std::to_string(Ty->getScalarSizeInBits());

  Module &M = *Builder.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Symbol);
  if (!Callee) {
    Callee = Function::Create(FunctionType::get(Ty, typesOf(Arguments), false),
                              Function::ExternalLinkage, Symbol, M);
    markPure(*Callee);
  }
  return Builder.CreateCall(Callee, Arguments);
}

StringRef jvm2spirv::getMathName(const Value *V) {
  StringRef Name = calleeName(V);
  return Name.consume_front(MathPrefix) ? Name.split('.').first : StringRef();
}
