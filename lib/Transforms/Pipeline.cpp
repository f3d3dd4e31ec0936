//===- Pipeline.cpp - From the frontend's IR to a target's input ----------===//
//
// The passes are listed, because LLVM's default pipelines do things that a
// kernel cannot have: they thread jumps, form library calls and lookup tables,
// and vectorise and unroll for a machine that only the driver knows. IndVars is
// left to the driver too, as its closed forms need integers of 65 bits.
//
//===----------------------------------------------------------------------===//

#include "jvm2spirv/Transforms/Pipeline.h"
#include "jvm2spirv/Transforms/PassRunner.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace jvm2spirv;

namespace {

struct Stage {
  unsigned LeastLevel;
  StringLiteral Passes;
  /// Its time grows faster than the kernel, so a huge one goes without.
  bool IsCostly = false;
};

} // namespace

/// SPIR's, with the integer widths that InstCombine is to keep to.
static constexpr StringLiteral SPIRLayout =
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-"
    "v1024:1024-n8:16:32:64-G1";

#define COMBINE "instcombine<no-verify-fixpoint>"

// clang-format off
static constexpr Stage Stages[] = {
    // Float atomics follow Java's rules, so no pass of LLVM's may see them.
    {0, "function(prepare-kernel,lower-float-atomics,simplify-checks,"
        "infer-access)"},

    // Simplify, while a check is one call and not yet a way out of each loop.
    {1, "function(sroa<modify-cfg>,early-cse<memssa>,simplifycfg," COMBINE ","
        "simplify-checks,infer-access,scope-buffers)"},
    // Value ranges come before rotation, which hides that `i < n` guards `i++`.
    // Short loops are unrolled so that their private arrays become registers.
    {2, "function(sccp,correlated-propagation,simplifycfg,reassociate,"
        "merge-exits,loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),"
        "simplifycfg," COMBINE ",loop(loop-deletion,loop-unroll-full),"
        "sroa<modify-cfg>,gvn,sccp," COMBINE ",simplify-checks,adce,"
        "simplifycfg,infer-access)"},

    // Specialise: add entries for the launches that allow better code. Each
    // pass works on the first entry, and finds it simplified by the one before.
    {2, "assume-divisors,function(" COMBINE ",simplify-checks,simplifycfg,"
        "early-cse),hoist-checks,function(simplifycfg,loop-mssa(licm),"
        COMBINE "),find-footprints,function(version-loops)"},
    {3, "coarsen,function(sroa<preserve-cfg>," COMBINE ",adce,simplifycfg)"},
    {0, "add-remarks"},

    // Lower. Ids come last, because recording a failure uses them, and because
    // the guard that they add must not look like a way round a barrier.
    {0, "add-launch-arguments,function(lower-math,lower-prints,lower-checks,"
        "diagnose-features,diagnose-barriers,stop-groups,poll-failure)"},
    {3, "combine-atomics"},
    {0, "function(lower-ids)"},

    // Checks are branches now, and what they imply can remove others.
    {1, "function(early-cse<memssa>,simplifycfg," COMBINE ")"},
    {3, "function(correlated-propagation,constraint-elimination,simplifycfg,"
        "loop-mssa(licm,simple-loop-unswitch<no-nontrivial;trivial>),"
        "simplifycfg,gvn,bdce," COMBINE ")", /*IsCostly=*/true},
    {2, "function(correlated-propagation,dse,loop-mssa(licm),adce,"
        "simplifycfg," COMBINE ")"},

    {0, "function(dce,infer-access),finish-interface,globaldce"},
};
// clang-format on

#undef COMBINE

static Error checkWellFormed(const Module &M, StringRef Maker) {
  std::string Problems;
  raw_string_ostream Stream(Problems);
  if (!verifyModule(M, &Stream))
    return Error::success();
  return make_error<InternalError>(Maker + " made invalid IR: " + Problems);
}

bool jvm2spirv::isHuge(const Module &M) {
  static constexpr unsigned MaxInstructions = 4000;
  return any_of(M, [](const Function &F) {
    return F.getInstructionCount() > MaxInstructions;
  });
}

Error jvm2spirv::optimise(Module &M, const CompileOptions &Options,
                          std::vector<Diagnostic> &Remarks) {
  if (Error E = checkWellFormed(M, "the frontend"))
    return E;
  M.setDataLayout(SPIRLayout);
  PassContext Context{Options};
  for (const Stage &S : Stages)
    if (Options.OptLevel >= S.LeastLevel && !(S.IsCostly && isHuge(M)))
      if (Error E = runPasses(M, S.Passes, Context))
        return E;
  append_range(Remarks, Context.Remarks);
  return checkWellFormed(M, "the optimiser");
}
