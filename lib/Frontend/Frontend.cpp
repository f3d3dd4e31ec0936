//===- Frontend.cpp - From bytecode to kernel IR --------------------------===//
//
// Lift turns one method into IR. Link inlines methods into one function while
// it learns which objects they work on. Lower then rewrites those objects as
// arguments, registers and buffers.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Frontend/Frontend.h"
#include "Annotations.h"
#include "Link/Link.h"
#include "Lower/Lowering.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// \p Method is a name, or a name and a descriptor.
static Expected<const MethodInfo &>
findEntry(ClassPath &Classes, const ClassFile &Class, StringRef Method) {
  StringRef Name = Method.take_until([](char C) { return C == '('; });
  StringRef Descriptor = Method.drop_front(Name.size());
  std::string Qualified = (binaryNameOfClass(Class.Name) + "." + Name).str();
  Expected<const MethodInfo &> Exact = Classes.resolve(
      MethodEntry{Class.Name, Name, Descriptor.empty() ? "()V" : Descriptor});
  if (Exact && Exact->is(AccAbstract))
    return createStringError(Qualified + "() is abstract");
  if (Exact)
    return Exact;
  consumeError(Exact.takeError());
  SmallVector<const MethodInfo *> Matches;
  for (const MethodInfo &Candidate : Class.Methods)
    if (Candidate.Name == Name && Descriptor.empty())
      Matches.push_back(&Candidate);
  if (Matches.size() == 1)
    return *Matches.front();
  if (Matches.empty())
    return createStringError(binaryNameOfClass(Class.Name) + " has no method " +
                             Method);
  return createStringError(Qualified +
                           " is overloaded: add a descriptor, as in " + Name +
                           Matches.front()->Descriptor);
}

/// Checks the classes whose code or fields the kernel uses.
static void checkUsedClasses(Program &P, const ClassFile &Entry,
                             Function &Linked) {
  SetVector<const ClassFile *> Used;
  for (const ClassFile *Class = &Entry; Class;
       Class = P.Classes.getSuper(*Class))
    Used.insert(Class);
  for (Instruction &I : instructions(Linked)) {
    if (const ObjectOp *Op = P.getOp(&I);
        Op && Op->Field && Op->Field->Owner && Op->Field->Owner != P.Parameters)
      Used.insert(Op->Field->Owner);
    if (I.getDebugLoc())
      Used.insert(P.methodAt(*I.getDebugLoc()).Owner);
  }
  for (const ClassFile *Class : Used)
    checkAnnotations(P, *Class);
}

/// Relaxes what was written in, or called from, a method with @FastMath.
static void applyFastMath(Program &P, Function &Kernel, bool Everywhere) {
  FastMathFlags Relaxed = FastMathFlags::getFast();
  // A poisoned NaN could decide an index check.
  Relaxed.setNoNaNs(false);
  Relaxed.setNoInfs(false);
  DenseMap<const MethodInfo *, bool> Wants;
  for (Instruction &I : instructions(Kernel)) {
    const DILocation *Location = I.getDebugLoc();
    if (!isa<FPMathOperator>(I) || isa<PHINode, SelectInst, FCmpInst>(I))
      continue;
    // The JDK's own algorithms rely on each rounding.
    if (Location && P.methodAt(*Location).Owner->Name.starts_with("java/"))
      continue;
    bool IsFast = Everywhere;
    for (; Location && !IsFast; Location = Location->getInlinedAt()) {
      auto [It, IsNew] = Wants.try_emplace(&P.methodAt(*Location));
      if (IsNew)
        It->second = wantsFastMath(*It->first);
      IsFast = It->second;
    }
    if (IsFast)
      I.setFastMathFlags(Relaxed);
  }
}

static bool hasOperation(Function &Kernel, ArrayRef<Operation> Wanted) {
  return any_of(instructions(Kernel), [&](const Instruction &I) {
    std::optional<Operation> Found = getOperation(&I);
    return Found && is_contained(Wanted, *Found);
  });
}

/// Says whether the kernel can tell the size of its group.
static bool describeGroupUse(Function &Kernel) {
  using enum Operation;
  bool HasBarrier = hasOperation(Kernel, Barrier);
  bool Observes = HasBarrier ||
                  hasOperation(Kernel, {LocalId, GroupId, LocalSize, GroupCount,
                                        SubGroupSize, SubGroupLane,
                                        SubGroupShuffle, SubGroupBallot});
  bool HasFence = any_of(instructions(Kernel), IsaPred<FenceInst>);
  for (llvm::Argument &Parameter : Kernel.args()) {
    if (!Parameter.getType()->isPointerTy())
      continue;
    Observes |= Parameter.getType()->getPointerAddressSpace() ==
                getAddressSpaceNumber(AddressSpace::Local);
    // LLVM would move an access to a noalias buffer across either.
    if (!HasBarrier && !HasFence)
      Parameter.addAttr(Attribute::NoAlias);
  }
  if (Observes)
    Kernel.addFnAttr(ObservesGroupAttribute);
  return Observes;
}

static Expected<Function &> lower(Program &P, ShapeQuery &Query,
                                  Function &Linked,
                                  KernelInterface &Interface) {
  PointsTo Facts(P, Query, Linked);
  if (!Query.isAnswered())
    return make_error<InternalError>(
        "lowering asks more of the host than linking did");
  Placement Plan(P, Facts, Linked);
  StringRef Class = Interface.Class;
  return Lowering(P, Facts, Plan, Linked)
      .run((Class.substr(Class.rfind('/') + 1) + "_" + Interface.Method).str(),
           Interface.Sites);
}

Expected<LiftedKernel> jvm2spirv::liftKernel(Module &M, StringRef ClassName,
                                             StringRef MethodName,
                                             ClassPath &Classes,
                                             ShapeSource &Objects,
                                             const CompileOptions &Options) {
  Expected<const ClassFile &> Class = Classes.load(ClassName);
  if (!Class)
    return Class.takeError();
  Expected<const MethodInfo &> Method = findEntry(Classes, *Class, MethodName);
  if (!Method)
    return Method.takeError();

  M.setTargetTriple("spir64-unknown-unknown");
  // Each scalar is aligned to its size.
  M.setDataLayout("e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:"
                  "256-v512:512-v1024:1024");
  Program P(M, Classes, Options);
  ShapeQuery Query(Objects);
  Expected<Function &> Linked = liftEntry(P, *Method);
  if (!Linked)
    return Linked.takeError();
  if (Error Cause = link(P, Query, *Linked))
    return Cause;
  checkUsedClasses(P, *Class, *Linked);

  KernelInterface Interface{.Class = Class->Name.str(),
                            .Method = Method->Name.str()};
  Expected<Function &> Kernel = lower(P, Query, *Linked, Interface);
  if (!Kernel)
    return Kernel.takeError();
  Interface.Reached = Query.reach();
  Interface.Objects = Query.shape();
  Interface.Structs = std::move(P.Structs);
  Interface.ObservesGroup = describeGroupUse(*Kernel);
  Interface.FastMath =
      Options.FastMath || wantsFastMath(*Class) || wantsFastMath(*Method);
  applyFastMath(P, *Kernel, Interface.FastMath);
  P.keepOnly(*Kernel);

  std::string Faults;
  raw_string_ostream Stream(Faults);
  if (verifyModule(M, &Stream))
    return make_error<InternalError>("the frontend made invalid IR: " + Faults);
  return LiftedKernel{std::move(Interface), std::move(P.Refusals)};
}
