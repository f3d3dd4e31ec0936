//===- AddLaunchArguments.cpp - Parameters that lowering uses -------------===//
//
// Gives every kernel the range, the slice's offset, the failure record and the
// print buffer. FinishInterface drops those that stay unused.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace jvm2spirv {

/// The host rounds up and slices only the dimensions that have arguments.
static bool needsArguments(Function &Kernel, unsigned Dimension) {
  return Dimension == 0 || getEntry(Kernel).Coarsening[Dimension] != 1 ||
         findArgument(Kernel, ArgumentKind::GlobalSize, Dimension) ||
         any_of(instructions(Kernel), [&](const Instruction &I) {
           return is_contained({Operation::GlobalId, Operation::GlobalSize,
                                Operation::GroupId, Operation::GroupCount},
                               getOperation(&I)) &&
                  getDimension(cast<CallInst>(I)) == Dimension;
         });
}

static std::vector<Argument> listLaunchArguments(ArrayRef<Function *> Kernels) {
  std::vector<Argument> Arguments;
  for (unsigned Dimension : {0U, 1U, 2U}) {
    if (none_of(Kernels,
                [&](Function *F) { return needsArguments(*F, Dimension); }))
      continue;
    for (auto [Name, Kind] : {std::pair("globalSize", ArgumentKind::GlobalSize),
                              {"groupOffset", ArgumentKind::GroupOffset}})
      Arguments.push_back({.Name = Name + std::to_string(Dimension),
                           .Kind = Kind,
                           .Dimension = Dimension});
  }
  for (auto [Name, Kind] : {std::pair("status", ArgumentKind::Status),
                            {"output", ArgumentKind::Output}})
    Arguments.push_back({.Name = Name,
                         .Kind = Kind,
                         .Type = ScalarType::Long,
                         .Space = AddressSpace::Global});
  return Arguments;
}

/// An empty range is never launched, so a size is positive.
static void stateRange(llvm::Argument &Parameter, ArgumentKind Kind) {
  ConstantRange Range(APInt(32, Kind == ArgumentKind::GlobalSize ? 1 : 0),
                      APInt::getSignedMinValue(32));
  Parameter.addAttr(
      Attribute::get(Parameter.getContext(), Attribute::Range, Range));
  Parameter.addAttr(Attribute::NoUndef);
}

PreservedAnalyses addLaunchArguments(Module &M, ModuleAnalysisManager &,
                                     PassContext &) {
  SmallVector<Function *> Kernels = getKernels(M);
  const std::vector<Argument> Needed = listLaunchArguments(Kernels);
  for (Function *Kernel : Kernels) {
    std::vector<Argument> Missing = Needed;
    std::erase_if(Missing, [&](const Argument &A) {
      return findArgument(*Kernel, A.Kind, A.Dimension);
    });
    size_t First = Kernel->arg_size();
    Function *Extended = appendArguments(*Kernel, Missing);
    for (auto [Index, Added] : enumerate(Missing))
      if (!Added.isBuffer())
        stateRange(*Extended->getArg(First + Index), Added.Kind);
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
