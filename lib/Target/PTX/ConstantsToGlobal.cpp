//===- ConstantsToGlobal.cpp - Constant memory becomes global -------------===//
//
// NVPTX has no address space 2. Its own constant memory is small, and slow
// where work-items read different elements, while read-only global memory has
// a cache of its own.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace jvm2spirv {
namespace {

struct SpaceMapper final : ValueMapTypeRemapper {
  Type *remapType(Type *Ty) override {
    if (!Ty->isPointerTy() || Ty->getPointerAddressSpace() !=
                                  getAddressSpaceNumber(AddressSpace::Constant))
      return Ty;
    return PointerType::get(Ty->getContext(),
                            getAddressSpaceNumber(AddressSpace::Global));
  }
};

} // namespace

static GlobalVariable *copyToGlobal(GlobalVariable &Table) {
  auto *Copy = new GlobalVariable(
      *Table.getParent(), Table.getValueType(), true, Table.getLinkage(),
      Table.getInitializer(), "table", &Table, GlobalValue::NotThreadLocal,
      getAddressSpaceNumber(AddressSpace::Global));
  Copy->setAlignment(Table.getAlign());
  return Copy;
}

static void remapKernel(Function &Old, ValueToValueMapTy &Map) {
  SpaceMapper Mapper;
  SmallVector<Type *> Types;
  for (const llvm::Argument &Parameter : Old.args())
    Types.push_back(Mapper.remapType(Parameter.getType()));
  Function *New = Function::Create(
      FunctionType::get(Old.getReturnType(), Types, false), Old.getLinkage());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  for (auto [From, To] : zip(Old.args(), New->args())) {
    To.setName(From.getName());
    Map[&From] = &To;
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(New, &Old, Map, CloneFunctionChangeType::GlobalChanges,
                    Returns, "", nullptr, &Mapper);
  New->takeName(&Old);
  Old.eraseFromParent();
}

PreservedAnalyses constantsToGlobal(Module &M, ModuleAnalysisManager &,
                                    PassContext &) {
  ValueToValueMapTy Map;
  SmallVector<GlobalVariable *> Tables;
  for (GlobalVariable &Table : M.globals())
    if (Table.getAddressSpace() ==
        getAddressSpaceNumber(AddressSpace::Constant))
      Map[Tables.emplace_back(&Table)] = copyToGlobal(Table);
  for (Function *Kernel : getKernels(M))
    remapKernel(*Kernel, Map);
  for (GlobalVariable *Table : Tables) {
    Table->removeDeadConstantUsers();
    Table->eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace jvm2spirv
