//===- JavaValues.h - Strings, arrays and exceptions for Java ---*- C++ -*-===//
//
// Several class loaders share this library, so it keeps no class and no method
// id: FindClass looks in the loader of the native method that is running.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_JNI_JAVAVALUES_H
#define JVM2SPIRV_LIB_JNI_JAVAVALUES_H

#include "jvm2spirv/Support/LLVM.h"
#include <jni.h>
#include <string>

/// Declares a method of org.jvm2spirv.core.jni.Native.
#define JVM2SPIRV_NATIVE(RESULT, NAME, ...)                                    \
  extern "C" JNIEXPORT RESULT JNICALL                                          \
      Java_org_jvm2spirv_core_jni_Native_##NAME(                               \
          [[maybe_unused]] JNIEnv *Env, jclass __VA_OPT__(, ) __VA_ARGS__)

/// The internal name of a class in that package.
#define JVM2SPIRV_CLASS(NAME) "org/jvm2spirv/core/jni/" NAME

namespace jvm2spirv {

// What makes a Java value gives null if an exception is pending, or becomes so.
std::string toUTF8(JNIEnv *, jstring);
jstring toJava(JNIEnv *, StringRef);
jlongArray toJava(JNIEnv *, ArrayRef<int64_t>);
jbyteArray toJava(JNIEnv *, ArrayRef<uint8_t>);
jobjectArray newArray(JNIEnv *, const char *ElementClass, size_t Length);
/// Sets an element, and drops the local reference to it.
void moveElement(JNIEnv *, jobjectArray, size_t Index, jobject);

/// Each throws unless an exception is pending. An error becomes the exception
/// for its kind.
void throwNew(JNIEnv *, const char *Class, StringRef Message);
void throwError(JNIEnv *, Error);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_JNI_JAVAVALUES_H
