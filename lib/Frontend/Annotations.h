//===- Annotations.h - What annotations ask of the compiler -----*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_FRONTEND_ANNOTATIONS_H
#define JVM2SPIRV_LIB_FRONTEND_ANNOTATIONS_H

#include "Program.h"

namespace jvm2spirv::frontend {

/// The space that annotations or, failing them, a name's suffix asks for.
AddressSpace getSpace(ArrayRef<Annotation>, StringRef Name = {});
inline AddressSpace getSpace(const FieldInfo &Field) {
  return getSpace(Field.Annotations, Field.Name);
}
/// "@Local"
StringRef getSpelling(AddressSpace);
/// The capacity of a private array field.
int64_t getPrivateCapacity(const FieldInfo &);

/// Whether calls to the method vanish on a device, unless they use its result.
bool isHostOnly(const MethodInfo &);
/// The OpenCL built-in that stands for the method, or empty.
StringRef getMappedBuiltin(const MethodInfo &);
/// Whether the class, the method, or the one around a lambda has @FastMath.
bool wantsFastMath(const Declaration &);
bool wantsFastMath(const MethodInfo &);

/// Refuses each annotation in the class that stands where it cannot work.
void checkAnnotations(Program &, const ClassFile &);

} // namespace jvm2spirv::frontend

#endif // JVM2SPIRV_LIB_FRONTEND_ANNOTATIONS_H
