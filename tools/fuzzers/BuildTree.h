//===- BuildTree.h - What a compile needs, from the build tree --*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H
#define JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/Compiler/Compiler.h"
#include "jvm2spirv/Shape/DeclaredShape.h"

namespace jvm2spirv {

/// Our jar and the JDK.
inline ClassSources openLibraries() {
  llvm::ExitOnError Must;
  ClassSources Sources = Must(openClassPath({NATIVE_DIR "/jvm2spirv.jar"}, 17));
  Sources.push_back(Must(openModuleImage(BUILD_JDK)));
  return Sources;
}

/// Compiles the method as a kernel, for declared types.
inline Error compileMethod(ClassPath &Classes, const MethodInfo &Method,
                           OutputKind Output) {
  CompileRequest Request;
  Request.Class = Method.Owner->Name;
  Request.Method = (Method.Name + Method.Descriptor).str();
  Request.Output = Output;
  Request.Options.Tools.Translator = NATIVE_DIR "/llvm-spirv";
  Request.Options.Tools.Validator = NATIVE_DIR "/spirv-val";
  DeclaredShape Shapes(Classes, Request.Class);
  return compile(Request, Classes, Shapes).takeError();
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_FUZZERS_BUILDTREE_H
