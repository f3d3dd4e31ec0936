//===- KernelArguments.cpp - The parameters that lowering needs -----------===//

#include "Lower/KernelArguments.h"
#include "jvm2spirv/IR/Kernel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace jvm2spirv;
using namespace frontend;

/// Drivers name files after kernels.
static constexpr size_t MaxIdentifierLength = 80;

std::string frontend::toIdentifier(StringRef Name) {
  std::string Result = Name.take_back(MaxIdentifierLength).str();
  std::ranges::replace_if(Result, [](char C) { return !isAlnum(C); }, '_');
  return Result.empty() || !isAlpha(Result.front()) ? "j" + Result : Result;
}

static std::string nameFromPath(StringRef Path) {
  StringRef Suffix = Path.consume_back(".length") ? "_length" : "";
  Path = Path.substr(Path.rfind('.') + 1);
  Path.consume_front("val$");
  return toIdentifier((Path + Suffix).str());
}

Value *KernelArguments::get(jvm2spirv::Argument Wanted) {
  auto [It, IsNew] =
      Numbers.try_emplace({Wanted.Kind, Wanted.Object, Wanted.Dimension,
                           Wanted.Table, Wanted.Owner, Wanted.Field},
                          Descriptions.size());
  // Each piece of scratch memory, and each of their sizes, is one of its own.
  if (!IsNew && Wanted.Kind != ArgumentKind::Scratch &&
      Wanted.Kind != ArgumentKind::Computed)
    return Placeholders[It->second].get();

  Type *Ty =
      Wanted.isBuffer()
          ? PointerType::get(Context, getAddressSpaceNumber(Wanted.Space))
          : getStorageType(Context, Wanted.Type);
  Wanted.Name = nameFromPath(Wanted.Path);
  Descriptions.push_back(std::move(Wanted));
  return Placeholders.emplace_back(std::make_unique<llvm::Argument>(Ty)).get();
}

Function *KernelArguments::attachTo(Function &Kernel) {
  size_t Existing = Kernel.arg_size();
  Function *Result = appendArguments(Kernel, Descriptions);
  for (auto [Placeholder, Parameter] :
       zip(Placeholders, drop_begin(Result->args(), Existing)))
    Placeholder->replaceAllUsesWith(&Parameter);
  Descriptions.clear();
  Placeholders.clear();
  Numbers.clear();
  return Result;
}
