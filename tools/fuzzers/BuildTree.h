//===- BuildTree.h - What a compile needs, from the build tree --*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H
#define JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H

#include "jvm2spirv/ClassFile/ClassSources.h"

namespace jvm2spirv {

/// Our jar and the JDK.
inline ClassSources openLibraries() {
  llvm::ExitOnError Must;
  ClassSources Sources = Must(openClassPath({NATIVE_DIR "/jvm2spirv.jar"}, 17));
  Sources.push_back(Must(openModuleImage(BUILD_JDK)));
  return Sources;
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H
