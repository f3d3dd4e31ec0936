//===- PassRegistry.cpp - The table of our passes -------------------------===//

#include "jvm2spirv/Transforms/PassRunner.h"

namespace jvm2spirv {

#define FUNCTION_PASS(Name, Body) FunctionPassBody Body;
#define MODULE_PASS(Name, Body) ModulePassBody Body;
#include "PassRegistry.def"

ArrayRef<NamedPass> getTransformPasses() {
  static constexpr NamedPass Passes[] = {
#define FUNCTION_PASS(Name, Body) {Name, Body, nullptr},
#define MODULE_PASS(Name, Body) {Name, nullptr, Body},
#include "PassRegistry.def"
  };
  return Passes;
}

} // namespace jvm2spirv
