//===- ClassSources.h - Folders, jars and a JDK's modules -------*- C++ -*-===//

#ifndef JVM2SPIRV_CLASSFILE_CLASSSOURCES_H
#define JVM2SPIRV_CLASSFILE_CLASSSOURCES_H

#include "jvm2spirv/ClassFile/ClassPath.h"

namespace llvm {
class MemoryBuffer;
} // namespace llvm

namespace jvm2spirv {

using ClassSources = std::vector<std::unique_ptr<ClassSource>>;

std::unique_ptr<ClassSource> openFolder(StringRef Path);

/// A jar, war or jmod file, with the classes and jars that a fat one keeps in
/// BOOT-INF or WEB-INF. A multi-release jar is read as Java \p Release would.
/// \p References receives the URLs in its manifest's Class-Path.
Expected<std::unique_ptr<ClassSource>>
openJar(std::unique_ptr<llvm::MemoryBuffer>, unsigned Release,
        std::vector<std::string> *References = nullptr);

/// The file lib/modules of the JDK or runtime image at \p Home. If \p Module is
/// given, list() gives only that module's classes.
Expected<std::unique_ptr<ClassSource>> openModuleImage(StringRef Home,
                                                       StringRef Module = "");

/// Opens entries as `java -cp` does: folders, jars, `dir/*`, and what the jars'
/// manifests refer to. An entry that does not exist is left out.
Expected<ClassSources> openClassPath(ArrayRef<std::string> Entries,
                                     unsigned Release);

/// The class-path entries for an entry of a module path, which is one module or
/// a folder of them.
std::vector<std::string> expandModulePath(StringRef Entry);

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_CLASSSOURCES_H
