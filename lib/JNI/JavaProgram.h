//===- JavaProgram.h - What a program's handle holds ------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_JNI_JAVAPROGRAM_H
#define JVM2SPIRV_LIB_JNI_JAVAPROGRAM_H

#include "jvm2spirv/Runtime/Program.h"

namespace jvm2spirv {

struct JavaProgram {
  std::unique_ptr<Program> Built;
  bool WasCached = false;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_JNI_JAVAPROGRAM_H
