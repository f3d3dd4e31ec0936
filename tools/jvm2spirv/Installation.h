//===- Installation.h - Finds our own files, and a JDK ----------*- C++ -*-===//

#ifndef JVM2SPIRV_TOOLS_JVM2SPIRV_INSTALLATION_H
#define JVM2SPIRV_TOOLS_JVM2SPIRV_INSTALLATION_H

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "jvm2spirv/IR/Options.h"

namespace jvm2spirv {

class Installation {
public:
  /// \p JDK is the one that the user named, or empty.
  static Expected<Installation> find(const char *Argv0, StringRef JDK);

  ToolPaths tools() const;
  /// The Java release of the JDK.
  unsigned release() const { return Release; }
  /// Our jar, then the JDK, then \p Entries. So a copy of Aparapi among them is
  /// never read, and need not be there.
  Expected<ClassPath> classPath(ArrayRef<std::string> Entries) const;

private:
  std::string Folder, JDK;
  unsigned Release = 0;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_TOOLS_JVM2SPIRV_INSTALLATION_H
