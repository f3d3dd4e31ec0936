//===- Kernel.cpp - A kernel's interface, kept in its IR ------------------===//

#include "jvm2spirv/IR/Kernel.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"

using namespace jvm2spirv;
using llvm::Attribute;
using llvm::AttributeList;
using llvm::AttributeSet;
using llvm::Function;
using llvm::Type;

static constexpr llvm::StringLiteral ArgumentAttribute = "j2s.argument";
static constexpr llvm::StringLiteral EntryAttribute = "j2s.entry";

template <typename T> static std::optional<T> parse(Attribute Attr) {
  if (!Attr.isValid())
    return std::nullopt;
  return llvm::expectedToOptional(
      llvm::json::parse<T>(Attr.getValueAsString()));
}

template <typename T> static std::string print(const T &Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << toJSON(Value);
  return Text;
}

Type *jvm2spirv::getStorageType(llvm::LLVMContext &Context, ScalarType Scalar) {
  if (Scalar == ScalarType::Float)
    return Type::getFloatTy(Context);
  if (Scalar == ScalarType::Double)
    return Type::getDoubleTy(Context);
  return Type::getIntNTy(Context, 8 * sizeInBytes(Scalar));
}

unsigned jvm2spirv::getAddressSpaceNumber(AddressSpace Space) {
  return static_cast<unsigned>(Space);
}

SmallVector<Function *> jvm2spirv::getKernels(llvm::Module &M) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (!F.isDeclaration() &&
        F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
      Kernels.push_back(&F);
  return Kernels;
}

std::optional<Argument>
jvm2spirv::getDescription(const llvm::Argument &Parameter) {
  return parse<Argument>(Parameter.getParent()->getAttributes().getParamAttr(
      Parameter.getArgNo(), ArgumentAttribute));
}

void jvm2spirv::setDescription(llvm::Argument &Parameter,
                               const Argument &Description) {
  Parameter.addAttr(Attribute::get(Parameter.getContext(), ArgumentAttribute,
                                   print(Description)));
}

Entry jvm2spirv::getEntry(const Function &Kernel) {
  Entry Result =
      parse<Entry>(Kernel.getFnAttribute(EntryAttribute)).value_or(Entry());
  Result.Name = Kernel.getName();
  return Result;
}

void jvm2spirv::setEntry(Function &Kernel, const Entry &Description) {
  Kernel.addFnAttr(EntryAttribute, print(Description));
}

llvm::Argument *jvm2spirv::findArgument(Function &Kernel, ArgumentKind Kind,
                                        unsigned Dimension) {
  // These come last, and reading a description is not free.
  for (llvm::Argument &Parameter : reverse(Kernel.args())) {
    std::optional<Argument> Description = getDescription(Parameter);
    if (Description && Description->Kind == Kind &&
        Description->Dimension == Dimension)
      return &Parameter;
  }
  return nullptr;
}

/// Moves the body of \p Old into a function whose parameters are \p Kept and
/// then new ones of the types \p Added, and erases it.
static Function *changeParameters(Function &Old,
                                  ArrayRef<llvm::Argument *> Kept,
                                  ArrayRef<Type *> Added) {
  const AttributeList OldAttributes = Old.getAttributes();
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> Attributes;
  for (llvm::Argument *Parameter : Kept) {
    Types.push_back(Parameter->getType());
    Attributes.push_back(OldAttributes.getParamAttrs(Parameter->getArgNo()));
  }
  append_range(Types, Added);

  Function *New = Function::Create(
      llvm::FunctionType::get(Old.getReturnType(), Types, false),
      Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(AttributeList::get(Old.getContext(),
                                        OldAttributes.getFnAttrs(),
                                        AttributeSet(), Attributes));
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->setIsNewDbgInfoFormat(Old.IsNewDbgInfoFormat);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Kept, New->args())) {
    From->replaceAllUsesWith(&To);
    To.takeName(From);
  }
  Old.eraseFromParent();
  return New;
}

Function *jvm2spirv::appendArguments(Function &Kernel,
                                     ArrayRef<Argument> Added) {
  llvm::StringSet<> Names;
  SmallVector<llvm::Argument *> Kept;
  for (llvm::Argument &Parameter : Kernel.args()) {
    Kept.push_back(&Parameter);
    if (std::optional<Argument> Description = getDescription(Parameter))
      Names.insert(Description->Name);
  }
  SmallVector<Type *> Types;
  for (const Argument &A : Added)
    Types.push_back(A.isBuffer()
                        ? llvm::PointerType::get(Kernel.getContext(),
                                                 getAddressSpaceNumber(A.Space))
                        : getStorageType(Kernel.getContext(), A.Type));

  Function *New = changeParameters(Kernel, Kept, Types);
  for (auto [Index, Given] : enumerate(Added)) {
    Argument Description = Given;
    for (unsigned Suffix = 1; !Names.insert(Description.Name).second; ++Suffix)
      Description.Name = Given.Name + "_" + std::to_string(Suffix);
    llvm::Argument &Parameter = *New->getArg(Kept.size() + Index);
    Parameter.setName(Description.Name);
    setDescription(Parameter, Description);
  }
  return New;
}

Function *jvm2spirv::eraseArguments(
    Function &Kernel,
    llvm::function_ref<bool(const llvm::Argument &)> ShouldErase) {
  SmallVector<llvm::Argument *> Kept;
  for (llvm::Argument &Parameter : Kernel.args())
    if (!ShouldErase(Parameter))
      Kept.push_back(&Parameter);
  return changeParameters(Kernel, Kept, {});
}
