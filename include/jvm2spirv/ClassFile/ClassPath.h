//===- ClassPath.h - Finds, loads and links classes -------------*- C++ -*-===//

#ifndef JVM2SPIRV_CLASSFILE_CLASSPATH_H
#define JVM2SPIRV_CLASSFILE_CLASSPATH_H

#include "jvm2spirv/ClassFile/ClassFile.h"
#include "llvm/ADT/StringMap.h"

namespace jvm2spirv {

/// A folder, a jar, a JDK's modules or a running JVM.
class ClassSource {
public:
  virtual ~ClassSource() = default;
  /// The bytes of the class with this internal name, or nothing.
  virtual Expected<std::optional<std::vector<uint8_t>>>
  read(StringRef Name) = 0;
  /// Its classes, if it can list them.
  virtual Expected<std::vector<std::string>> list() {
    return std::vector<std::string>();
  }
};

/// No source has the class, or one of its supertypes.
class MissingClassError : public llvm::ErrorInfo<MissingClassError> {
public:
  static char ID;
  MissingClassError(StringRef Class, StringRef Subtype)
      : Class(Class), Subtype(Subtype) {}
  void log(llvm::raw_ostream &) const override;
  std::error_code convertToErrorCode() const override;

  std::string Class;
  std::string Subtype; ///< The class that needs it, or empty.
};

class ClassPath {
public:
  void append(std::unique_ptr<ClassSource>);

  /// Loads a class once, with its superclasses and interfaces, and checks that
  /// they form no cycle. \p Name is not an array's.
  Expected<const ClassFile &> load(StringRef Name);
  /// Adds a class that has no file, unless one of its name is loaded already.
  Expected<const ClassFile &> define(std::unique_ptr<ClassFile>);
  /// Whether a source has a file for the class, be it good or bad.
  bool contains(StringRef Name);

  /// Null for java/lang/Object.
  const ClassFile *getSuper(const ClassFile &) const;
  bool isSubtype(const ClassFile &, StringRef Of) const;
  /// The rule of checkcast. Either class may be an array's.
  Expected<bool> isAssignable(StringRef From, StringRef To);

  /// Resolution, as in the JVM specification's 5.4.3.
  Expected<const FieldInfo &> resolve(const FieldEntry &);
  Expected<const MethodInfo &> resolve(const MethodEntry &);
  /// The method that a virtual or interface call runs on an exact class, which
  /// may be an array's (5.4.6).
  Expected<const MethodInfo &> select(StringRef Class,
                                      const MethodInfo &Resolved);

private:
  struct LoadedClass {
    std::unique_ptr<ClassFile> File;
    unsigned Depth = 0; ///< Of its longest chain of supertypes.
  };

  Expected<std::unique_ptr<ClassFile>> read(StringRef Name);
  /// \p Subtypes are the classes that wait for this one, nearest last.
  Expected<const LoadedClass &> link(StringRef Name,
                                     SmallVectorImpl<StringRef> &Subtypes);
  const ClassFile *find(StringRef Name) const;
  /// The class and its supertypes, in the order in which fields are sought.
  SmallVector<const ClassFile *> supertypes(const ClassFile &) const;
  SmallVector<const MethodInfo *>
  mostSpecificInInterfaces(const ClassFile &, StringRef Name,
                           StringRef Descriptor) const;

  std::vector<std::unique_ptr<ClassSource>> Sources;
  llvm::StringMap<LoadedClass> Loaded;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_CLASSFILE_CLASSPATH_H
