//===- Tuning.h - Settings for measuring and testing ------------*- C++ -*-===//

#ifndef JVM2SPIRV_RUNTIME_TUNING_H
#define JVM2SPIRV_RUNTIME_TUNING_H

#include "jvm2spirv/Support/LLVM.h"
#include <string>
#include <vector>

namespace jvm2spirv {

struct Tuning {
#define TUNING(MEMBER, KEY, DEFAULT) uint64_t MEMBER = DEFAULT;
#include "jvm2spirv/Runtime/Tuning.def"

  /// The ICD loaders to try. The first that shows a platform is used.
  std::vector<std::string> Loaders = {"libOpenCL.so.1", "libOpenCL.so"};

  /// Applies "key=value,key=value". The key "loader" replaces the loaders.
  Error apply(StringRef Text);
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_TUNING_H
