//===- Invocation.h - What compiling and checking share ---------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_INVOCATION_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_INVOCATION_H

#include "Installation.h"
#include "jvm2spirv/Compiler/Compiler.h"

namespace jvm2spirv {

struct Invocation {
  Installation Home;
  std::vector<std::string> ClassPathEntries;
  /// The class behind a field, as the user spelt it, by the field's path.
  llvm::StringMap<std::string> Bindings;
  CompileOptions Options;

  /// Compiles for the declared types of the kernel's fields.
  Expected<CompiledKernel> compile(ClassPath &, StringRef Class,
                                   StringRef Method, OutputKind) const;
};

/// Prints diagnostics as they are, and other errors under the command's name.
void report(Error, llvm::raw_ostream &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_INVOCATION_H
