//===- KernelArguments.h - The parameters that lowering needs ---*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_LOWER_KERNELARGUMENTS_H
#define JVM2SPIRV_LIB_FRONTEND_LOWER_KERNELARGUMENTS_H

#include "jvm2spirv/Interface/KernelInterface.h"
#include "llvm/IR/Argument.h"
#include <map>

namespace jvm2spirv::frontend {

/// A function's type is fixed, so parameters are free-standing until the body
/// is complete.
class KernelArguments {
public:
  explicit KernelArguments(llvm::LLVMContext &Context) : Context(Context) {}

  /// The one parameter of this description, named after the end of its path.
  llvm::Value *get(Argument);

  /// Appends them to \p Kernel, and gives its replacement.
  llvm::Function *attachTo(llvm::Function &Kernel);

private:
  llvm::LLVMContext &Context;
  std::vector<Argument> Descriptions;
  std::vector<std::unique_ptr<llvm::Argument>> Placeholders;
  std::map<std::tuple<ArgumentKind, int, unsigned, std::string, std::string,
                      std::string>,
           size_t>
      Numbers;
};

/// \p Name as a C identifier of moderate length.
std::string toIdentifier(StringRef Name);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_LOWER_KERNELARGUMENTS_H
