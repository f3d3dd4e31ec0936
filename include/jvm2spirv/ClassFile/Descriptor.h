//===- Descriptor.h - Field and method descriptors --------------*- C++ -*-===//

#ifndef JVM2SPIRV_CLASSFILE_DESCRIPTOR_H
#define JVM2SPIRV_CLASSFILE_DESCRIPTOR_H

#include "jvm2spirv/Support/LLVM.h"
#include <string>

namespace jvm2spirv {

bool isFieldDescriptor(StringRef);
bool isMethodDescriptor(StringRef);

// The rest take well-formed descriptors.

struct MethodDescriptor {
  SmallVector<StringRef> Parameters;
  StringRef Result; ///< "V" for void.

  unsigned parameterSlots() const; ///< Without a receiver's.
};
MethodDescriptor splitMethodDescriptor(StringRef);

inline bool isReference(StringRef Descriptor) {
  return Descriptor.front() == 'L' || Descriptor.front() == '[';
}
/// How many locals, or stack slots, a value takes.
inline unsigned slotsOf(StringRef Descriptor) {
  if (Descriptor == "J" || Descriptor == "D")
    return 2;
  return Descriptor == "V" ? 0 : 1;
}
/// "La/B;" gives "a/B". An array's descriptor is its class name already.
StringRef classOfDescriptor(StringRef);
std::string descriptorOfClass(StringRef);

/// As in source: "[[I" gives "int[][]", and "La/B;" gives "a.B".
std::string sourceNameOfDescriptor(StringRef);
/// A method's parameters as in source: "(I[F)V" gives "int, float[]".
std::string sourceParameters(StringRef);
/// As Class.getName() gives it: "a/B" gives "a.B", and "[I" stays.
std::string binaryNameOfClass(StringRef);

/// Removes the first type from those of a generic signature, and gives it.
StringRef takeGenericType(StringRef &Rest);

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_DESCRIPTOR_H
