//===- AddRemarks.cpp - Tells a user what a launch will cost --------------===//
//
// The remarks describe the first entry, which an ordinary launch takes.
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "jvm2spirv/IR/Kernel.h"
#include "jvm2spirv/IR/Operations.h"
#include "jvm2spirv/Transforms/PassContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace jvm2spirv {

static bool dependsOnMemory(Value *Condition) {
  static constexpr size_t MaxValues = 64;
  SmallSetVector<Value *, 16> Parts;
  Parts.insert(Condition);
  for (size_t Next = 0; Next != std::min(Parts.size(), MaxValues); ++Next) {
    if (auto *I = dyn_cast<Instruction>(Parts[Next])) {
      if (I->mayReadFromMemory())
        return true;
      Parts.insert(I->value_op_begin(), I->value_op_end());
    }
  }
  return false;
}

static void remarkChecks(Function &Kernel, std::vector<Diagnostic> &Remarks) {
  static constexpr size_t MaxRemarks = 200;
  for (CallInst *Check : findOperations(Kernel, Operation::Check)) {
    if (Check->hasMetadata(SpareMetadata) || Remarks.size() >= MaxRemarks)
      continue;
    Value *Condition = Check->getArgOperand(0);
    StringRef Message = "a check remains: the launch does not bound its value";
    if (isa<Constant>(Condition))
      Message = "the kernel may throw here";
    else if (dependsOnMemory(Condition))
      Message = "a check remains: its value comes from memory";
    Diagnostic Remark = diagnoseAt(Check->getDebugLoc(), Message, "");
    if (!is_contained(Remarks, Remark))
      Remarks.push_back(std::move(Remark));
  }
}

static bool isCopied(const Argument &A) {
  return A.isBuffer() && A.Space != AddressSpace::Local &&
         (A.Reads || A.Writes) &&
         is_contained({ArgumentKind::Cell, ArgumentKind::Array,
                       ArgumentKind::Column, ArgumentKind::Elements},
                      A.Kind);
}

static std::string describeCopy(const Argument &A, const Entry &First) {
  auto Part = find_if(First.Footprints,
                      [&](const Footprint &F) { return F.Argument == A.Name; });
  bool Partly = Part != First.Footprints.end();
  std::string Text = "'" + (A.Path.empty() ? A.Name : A.Path) + "' is copied ";
  if (!A.Writes)
    Text += "to the device";
  else if (!Partly || !Part->Overwritten)
    Text += "to the device and back";
  else
    Text += Part->Provided ? "back, and to the device if the range leaves gaps"
                           : "back";
  return Text + (Partly ? ", in the part that the range touches" : ", whole");
}

PreservedAnalyses addRemarks(Module &M, ModuleAnalysisManager &,
                             PassContext &Context) {
  Function &Kernel = *getKernels(M).front();
  Entry First = getEntry(Kernel);
  remarkChecks(Kernel, Context.Remarks);
  if (findOperations(Kernel, Operation::Check).empty())
    Context.Remarks.push_back(
        {First.When
             ? "no check remains in a launch that passes one test on the host"
             : "no check remains"});
  if (unsigned Items = First.Coarsening[0] * First.Coarsening[1]; Items > 1)
    Context.Remarks.push_back({"in a large launch, each thread runs " +
                               std::to_string(Items) + " work-items"});
  for (llvm::Argument &Parameter : Kernel.args())
    if (std::optional<Argument> A = getDescription(Parameter);
        A && isCopied(*A))
      Context.Remarks.push_back({describeCopy(*A, First)});
  return PreservedAnalyses::all();
}

} // namespace jvm2spirv
