//===- Pools.cpp - The new objects that must be rows from the start -------===//
//
// Such an object can be reached through the tables too, which may lead to more
// classes and more calls. So it is found while linking can still go on, in a
// pruned copy of the kernel.
//
//===----------------------------------------------------------------------===//

#include "Link/Link.h"
#include "Lower/Placement.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Unlike CloneFunction, this shares the debug information.
static Function &copyOf(Function &F, ValueToValueMapTy &Copies) {
  Function *Copy = Function::Create(
      F.getFunctionType(), Function::ExternalLinkage, "", F.getParent());
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock &Block : F)
    Copies[&Block] =
        Blocks.emplace_back(CloneBasicBlock(&Block, Copies, "", Copy));
  remapInstructionsInBlocks(Blocks, Copies);
  return *Copy;
}

bool frontend::poolSites(Program &P, ShapeQuery &Query, Function &Kernel) {
  ValueToValueMapTy Copies;
  Function &Copy = copyOf(Kernel, Copies);
  prune(P, Copy, PointsTo(P, Query, Copy));
  PointsTo Facts(P, Query, Copy);
  DenseSet<const Value *> Pooled = Placement(P, Facts, Copy).findPooledSites();
  for (Instruction &I : instructions(Kernel)) {
    if (!P.isOp(&I, OpKind::New) || !Pooled.contains(Copies.lookup(&I)))
      continue;
    auto &Site = cast<CallBase>(I);
    ObjectOp InTable = *P.getOp(&Site);
    InTable.Space = AddressSpace::Global;
    Site.setCalledFunction(P.declare(InTable, Site.getFunctionType()));
  }
  Copy.eraseFromParent();
  return !Pooled.empty();
}
