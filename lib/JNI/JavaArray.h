//===- JavaArray.h - A primitive array on the Java heap ---------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_JNI_JAVAARRAY_H
#define JVM2SPIRV_LIB_JNI_JAVAARRAY_H

#include "jvm2spirv/Runtime/HostArray.h"
#include <jni.h>
#include <memory>

namespace jvm2spirv {

/// \p Type is the descriptor of an array's elements, or 0 for a direct buffer.
/// The result is for the calling thread, during this native call.
std::unique_ptr<HostArray> toHostArray(JNIEnv *, jobject Data, char Type,
                                       uint64_t Size);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_JNI_JAVAARRAY_H
