//===- AddLaunchArguments.cpp - Parameters that lowering uses -------------===//
//
// Gives every kernel the range, the slice's offset, the failure record and the
// print buffer. FinishInterface drops those that stay unused.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace jvm2spirv {

static std::vector<Argument> listLaunchArguments() {
  std::vector<Argument> Arguments;
  for (auto [Name, Kind] : {std::pair("globalSize", ArgumentKind::GlobalSize),
                            {"groupOffset", ArgumentKind::GroupOffset}})
    for (unsigned Dimension : {0U, 1U, 2U})
      Arguments.push_back({.Name = Name + std::to_string(Dimension),
                           .Kind = Kind,
                           .Dimension = Dimension});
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
  for (Function *Kernel : getKernels(M)) {
    std::vector<Argument> Missing = listLaunchArguments();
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
