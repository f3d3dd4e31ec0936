//===- LegacyNames.cpp - Aparapi's old package ----------------------------===//

#include "LegacyNames.h"
#include "llvm/ADT/STLExtras.h"

using namespace jvm2spirv;

static constexpr StringRef OldPackage = "com/amd/aparapi/";
static constexpr StringRef NewPackage = "com/aparapi/";

std::string jvm2spirv::modernClassName(StringRef Name) {
  // Other subpackages hold users' programs, which began as copies of samples.
  static constexpr StringRef Library[] = {"annotation", "device", "exception",
                                          "internal", "opencl"};
  StringRef Rest = Name;
  if (!Rest.consume_front(OldPackage) ||
      (Rest.contains('/') &&
       !llvm::is_contained(Library, Rest.split('/').first)))
    return Name.str();
  bool Moved = Rest.split('$').first == "OpenCL";
  return (NewPackage + (Moved ? "opencl/" : "") + Rest).str();
}

std::string jvm2spirv::modernDescriptor(StringRef Descriptor) {
  std::string Result;
  for (size_t At; (At = Descriptor.find('L')) != StringRef::npos;) {
    StringRef Name =
        Descriptor.slice(At + 1, Descriptor.find_first_of(";<", At));
    Result += Descriptor.take_front(At + 1);
    Result += modernClassName(Name);
    Descriptor = Descriptor.drop_front(At + 1 + Name.size());
  }
  return Result + Descriptor.str();
}

std::optional<std::string> jvm2spirv::legacyClassName(StringRef Name) {
  if (!Name.consume_front(NewPackage))
    return std::nullopt;
  return (OldPackage + Name).str();
}
