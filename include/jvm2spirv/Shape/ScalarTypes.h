//===- ScalarTypes.h - Descriptors as the interface's types -----*- C++ -*-===//

#ifndef JVM2SPIRV_SHAPE_SCALARTYPES_H
#define JVM2SPIRV_SHAPE_SCALARTYPES_H

#include "jvm2spirv/Interface/KernelInterface.h"

namespace jvm2spirv {

/// The type in device memory of a value with this field descriptor.
inline ScalarType getScalarType(StringRef Descriptor) {
  size_t Index = StringRef("ZBCSIJFD").find(Descriptor.front());
  return Index == StringRef::npos ? ScalarType::Handle
                                  : static_cast<ScalarType>(Index);
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_SHAPE_SCALARTYPES_H
