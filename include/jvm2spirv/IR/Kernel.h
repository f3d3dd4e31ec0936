//===- Kernel.h - A kernel's interface, kept in its IR ----------*- C++ -*-===//
//
// Each parameter carries its Argument, and each kernel function its Entry, as
// JSON in an attribute. So a pass keeps the interface right by editing the IR,
// and a .ll file is a whole test.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_IR_KERNEL_H
#define JVM2SPIRV_IR_KERNEL_H

#include "jvm2spirv/Interface/KernelInterface.h"
#include "jvm2spirv/Support/Diagnostic.h"

namespace llvm {
class Argument;
class DILocation;
class Function;
class LLVMContext;
class Module;
class Type;
} // namespace llvm

namespace jvm2spirv {

/// The type in memory and of a parameter: a boolean is i8, a handle i32.
llvm::Type *getStorageType(llvm::LLVMContext &, ScalarType);

/// The module's spir_kernel functions, the most preferred entry first.
SmallVector<llvm::Function *> getKernels(llvm::Module &);

/// Reads the attribute "j2s.argument".
std::optional<Argument> getDescription(const llvm::Argument &);
void setDescription(llvm::Argument &, const Argument &);

/// Reads the attribute "j2s.entry". Without one, gives the defaults.
Entry getEntry(const llvm::Function &);
void setEntry(llvm::Function &, const Entry &);

/// Appends described parameters, making their names unique. A function's type
/// cannot change, so this erases \p Kernel and returns its replacement.
llvm::Function *appendArguments(llvm::Function &Kernel, ArrayRef<Argument>);

/// Erases the parameters that \p ShouldErase accepts, which must be unused, and
/// likewise returns the replacement of \p Kernel.
llvm::Function *
eraseArguments(llvm::Function &Kernel,
               llvm::function_ref<bool(const llvm::Argument &)> ShouldErase);

/// The parameter of a kind that comes with the launch, or null.
llvm::Argument *findArgument(llvm::Function &Kernel, ArgumentKind,
                             unsigned Dimension = 0);

/// The address space's number in kernel IR, which is SPIR's.
unsigned getAddressSpaceNumber(AddressSpace);

/// The function attribute of a kernel whose interface says \c ObservesGroup.
inline constexpr llvm::StringLiteral ObservesGroupAttribute =
    "j2s.observes-group";

/// The Java stack at a location. A DISubprogram's name is the method's, and
/// its linkage name is "<class>(<parameters>)".
std::vector<SourceFrame> getTrace(const llvm::DILocation *);

/// A diagnostic at a location, less the innermost frames that lie in the JDK
/// or in our own jar.
Diagnostic diagnoseAt(const llvm::DILocation *, const Twine &Message,
                      const Twine &Help);

} // namespace jvm2spirv

#endif // JVM2SPIRV_IR_KERNEL_H
