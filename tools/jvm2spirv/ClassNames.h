//===- ClassNames.h - Classes as people name them ---------------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_CLASSNAMES_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_CLASSNAMES_H

#include "jvm2spirv/ClassFile/ClassPath.h"

namespace jvm2spirv {

/// The internal name of the class that \p Spelling names: "a.b.Outer.Inner",
/// "a/b/Outer$Inner" or that with ".class".
Expected<std::string> findClass(ClassPath &, StringRef Spelling);

/// A class that is named by the path of its file.
struct LooseClass {
  std::string Name;
  std::string Root; ///< The class-path entry under which it lies.
};
bool isClassFile(StringRef Path);
Expected<LooseClass> readLooseClass(StringRef Path);

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_CLASSNAMES_H
