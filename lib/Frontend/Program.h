//===- Program.h - What the frontend's stages share -------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_PROGRAM_H
#define JVM2SPIRV_LIB_FRONTEND_PROGRAM_H

#include "ObjectOp.h"
#include "jvm2spirv/ClassFile/ClassPath.h"
#include "jvm2spirv/ClassFile/Descriptor.h"
#include "jvm2spirv/IR/Options.h"
#include "jvm2spirv/Interface/KernelInterface.h"
#include "jvm2spirv/Support/Diagnostic.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

namespace llvm {
class DIBuilder;
class DICompileUnit;
class DILocation;
class DISubprogram;
class Function;
class FunctionType;
class Instruction;
class Module;
class PointerType;
class Type;
class Value;
} // namespace llvm

namespace jvm2spirv::frontend {

class Emitter;

inline constexpr llvm::StringLiteral ObjectDescriptor = "Ljava/lang/Object;";
inline constexpr llvm::StringLiteral StringClass = "java/lang/String";
inline constexpr llvm::StringLiteral ThrowableClass = "java/lang/Throwable";
inline constexpr llvm::StringLiteral AparapiKernelClass = "com/aparapi/Kernel";

/// Emits the body of a method that has no bytecode, and gives its result.
using MethodBody =
    std::function<llvm::Value *(Emitter &, ArrayRef<llvm::Value *>)>;

class Program {
public:
  Program(llvm::Module &, ClassPath &, const CompileOptions &);
  ~Program();

  llvm::Module &M;
  ClassPath &Classes;
  const CompileOptions &Options;
  llvm::PointerType *const ReferenceType;
  std::vector<Diagnostic> Refusals;
  std::vector<StructLayout> Structs;
  /// The parameters of the entry method, as fields of the kernel object.
  const ClassFile *Parameters = nullptr;

  StringRef save(const Twine &Text) { return Strings.save(Text); }

  /// The type on the operand stack: i32 for everything narrower.
  llvm::Type *stackType(StringRef Descriptor) const;
  llvm::FunctionType *signature(const MethodInfo &) const;

  /// An empty function for \p Method, with its debug information.
  llvm::Function *createFunction(const MethodInfo &Method);
  /// The method in whose own code a location lies.
  const MethodInfo &methodAt(const llvm::DILocation &) const;
  /// Erases every function but \p Kernel and the declarations that it calls.
  void keepOnly(llvm::Function &Kernel);

  llvm::Function *declare(ObjectOp, llvm::FunctionType *);
  /// The operation that \p V calls, if it is such a call.
  const ObjectOp *getOp(const llvm::Value *V) const;
  bool isOp(const llvm::Value *V, OpKind Kind) const {
    const ObjectOp *Op = getOp(V);
    return Op && Op->Kind == Kind;
  }
  /// Looks through Narrow.
  llvm::Value *strip(llvm::Value *) const;

  /// A field that no class declares. It has no Owner.
  const FieldInfo &hiddenField(const Twine &Name, StringRef Descriptor);
  /// Holds an operand of a Make.
  const FieldInfo &operandField(unsigned Number, const llvm::Type *);
  /// Of an exception: the Make that repeats its construction on the host.
  const FieldInfo &originField() {
    return hiddenField("origin", ObjectDescriptor);
  }
  /// Of a StringBuilder: the string so far.
  const FieldInfo &textField() { return hiddenField("text", ObjectDescriptor); }
  /// The field that holds the value of a box or an atomic, if \p Class has one.
  const FieldInfo *valueField(StringRef Class);

  /// Adds a final class of our own making. \p Fill gives it its members.
  Expected<const ClassFile &>
  defineClass(const Twine &Name, llvm::function_ref<void(ClassFile &)> Fill);
  llvm::DenseMap<const MethodInfo *, MethodBody> Bodies;

  /// False also if a class cannot be loaded: then it has no instances.
  bool isAssignable(StringRef From, StringRef To);
  /// Null if there is no such method.
  const MethodInfo *select(StringRef Class, const MethodInfo &Resolved);

  /// Refuses the kernel because of \p Where.
  void refuse(const llvm::Instruction &Where, const Twine &Message,
              const Twine &Help);
  void refuse(Diagnostic);

private:
  llvm::BumpPtrAllocator Allocator;
  llvm::UniqueStringSaver Strings{Allocator};
  std::unique_ptr<llvm::DIBuilder> Debug;
  llvm::DICompileUnit *Unit;
  std::deque<ObjectOp> OpStorage;
  llvm::DenseMap<const llvm::Value *, const ObjectOp *> Ops;
  llvm::DenseMap<const llvm::DISubprogram *, const MethodInfo *> Methods;
  llvm::StringMap<FieldInfo> HiddenFields;
  llvm::DenseMap<std::pair<StringRef, StringRef>, bool> Assignable;
  llvm::DenseMap<std::pair<StringRef, const MethodInfo *>, const MethodInfo *>
      Selected;
};

/// The descriptor of the primitive that \p Class boxes, or empty.
StringRef getBoxedDescriptor(StringRef Class);
/// The class that boxes a primitive.
StringRef getBoxClass(StringRef Descriptor);
inline bool isLambdaClass(StringRef Class) {
  return Class.contains("$$Lambda");
}

/// A class as a user writes it, without its package.
std::string simpleName(StringRef Class);
bool isInJdk(const MethodInfo &);
/// "String.valueOf(int)"
std::string describeMethod(StringRef Class, StringRef Name,
                           StringRef Descriptor);
inline std::string describeMethod(const MethodInfo &Method) {
  return describeMethod(Method.Owner->Name, Method.Name, Method.Descriptor);
}

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_PROGRAM_H
