//===- Target.cpp - From optimised IR to a device's binary ----------------===//

#include "Emitters.h"
#include "jvm2spirv/Transforms/PassRunner.h"

namespace jvm2spirv {

#define FUNCTION_PASS(Name, Body) FunctionPassBody Body;
#define MODULE_PASS(Name, Body) ModulePassBody Body;
#include "PassRegistry.def"

ArrayRef<NamedPass> getTargetPasses() {
  static constexpr NamedPass Passes[] = {
#define FUNCTION_PASS(Name, Body) {Name, Body, nullptr},
#define MODULE_PASS(Name, Body) {Name, nullptr, Body},
#include "PassRegistry.def"
  };
  return Passes;
}

Expected<std::string> emit(llvm::Module &M, const CompileOptions &Options,
                           bool AsText) {
  return Options.Device.Format == BinaryFormat::PTX
             ? emitPTX(M, Options)
             : emitSPIRV(M, Options, AsText);
}

} // namespace jvm2spirv
