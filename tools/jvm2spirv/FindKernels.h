//===- FindKernels.h - The kernels that a class holds -----------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_FINDKERNELS_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_FINDKERNELS_H

#include "jvm2spirv/ClassFile/ClassPath.h"

namespace jvm2spirv {

struct FoundKernel {
  std::string Class, Method;  ///< As in a CompileRequest.
  std::string Label;          ///< For people.
  bool MayBeSubclass = false; ///< The method may run on a subclass of Class.
};

/// The class itself if it is a concrete Aparapi kernel, and each lambda or
/// method reference that it writes as an argument of a call to org.jvm2spirv.
/// A kernel that reaches such a call through a variable is not found.
Expected<std::vector<FoundKernel>> findKernels(ClassPath &, StringRef Class);

/// The class of the StructArray elements that a lambda reads, if they all have
/// one; else empty. What a lambda captures has no generic type.
StringRef findElementClass(ClassPath &, const FoundKernel &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_FINDKERNELS_H
