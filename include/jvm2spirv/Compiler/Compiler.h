//===- Compiler.h - From class files to a device binary ---------*- C++ -*-===//
//
// The one entry to the compiler. It keeps no state, so any number of threads
// may compile at once, each with its own ClassPath.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_COMPILER_COMPILER_H
#define JVM2SPIRV_COMPILER_COMPILER_H

#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Interface/KernelInterface.h"
#include "jvm2spirv/Support/Diagnostic.h"

namespace jvm2spirv {

class ClassPath;
class ShapeSource;

enum class OutputKind : uint8_t {
  Binary,    ///< Validated SPIR-V, or PTX, as the device takes.
  Assembly,  ///< Disassembled SPIR-V, or PTX.
  LLVM,      ///< Optimised, target-neutral IR.
  RawLLVM,   ///< The IR as the frontend leaves it.
  Interface, ///< No code.
};

struct CompileRequest {
  std::string Class; ///< An internal name: "a/b/C".
  /// A name, with its descriptor if it is overloaded. Parameters become
  /// arguments, but a leading int is the global id unless there is a WorkItem.
  std::string Method = "run";
  CompileOptions Options;
  OutputKind Output = OutputKind::Binary;
};

struct CompiledKernel {
  std::string Code;
  KernelInterface Interface;
  std::vector<Diagnostic> Remarks; ///< Checks that remain, and what is copied.
};

Expected<CompiledKernel> compile(const CompileRequest &, ClassPath &,
                                 ShapeSource &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_COMPILER_COMPILER_H
