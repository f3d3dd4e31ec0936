//===- KernelCache.h - Compiled kernels on disk -----------------*- C++ -*-===//
//
// The compiler is a function of its request and of the answers to what it asks:
// the bytes of classes, and shapes. So the cache keeps the questions. A look-up
// asks them again in the same order, and each answer is part of the key of the
// next question, until the last leads to the kernel. It never asks anything
// that a compile would not, but for classes of a run in which one has changed.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_CACHE_KERNELCACHE_H
#define JVM2SPIRV_CACHE_KERNELCACHE_H

#include "jvm2spirv/Cache/FileStore.h"
#include "jvm2spirv/Compiler/Compiler.h"

namespace jvm2spirv {

struct Question {
  enum class Kind : uint8_t { Class, Shape };
  Kind About;
  std::string Text; ///< An internal name, or a reach as JSON.
};

/// A class file, a shape as JSON, or "" for a class that does not exist.
using Oracle = llvm::function_ref<Expected<std::string>(const Question &)>;

class KernelCache {
public:
  /// \p Version names the compiler's build and the driver's.
  KernelCache(FileStore Files, StringRef Version, const CompileRequest &);

  Expected<std::optional<CompiledKernel>> find(Oracle) const;
  /// Notes one exchange of a compile.
  void record(const Question &, StringRef Answer);
  /// Keeps the kernel, under the exchanges that were noted.
  void store(const CompiledKernel &) const;

  /// What the driver made of the kernel.
  std::optional<std::string> findBinary(const CompiledKernel &) const;
  void storeBinary(const CompiledKernel &, StringRef Binary) const;

private:
  struct Exchange {
    Question Asked;
    std::string AnswerDigest;
  };
  std::string binaryKey(const CompiledKernel &) const;

  FileStore Files;
  std::string Root;
  std::vector<Exchange> Transcript;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CACHE_KERNELCACHE_H
