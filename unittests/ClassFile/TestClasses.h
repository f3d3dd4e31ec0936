//===- TestClasses.h - The classes of Inputs/, and the JDK's ----*- C++ -*-===//

#ifndef JVM2SPIRV_UNITTESTS_CLASSFILE_TESTCLASSES_H
#define JVM2SPIRV_UNITTESTS_CLASSFILE_TESTCLASSES_H

#include "jvm2spirv/ClassFile/ClassSources.h"
#include "gmock/gmock.h"

namespace jvm2spirv {

/// Ends the test program with the error's message if there is no value.
template <typename T> T must(Expected<T> Value) {
  return llvm::ExitOnError("unexpected error: ")(std::move(Value));
}

template <typename T> std::string errorOf(Expected<T> Value) {
  return Value ? "no error" : llvm::toString(Value.takeError());
}

inline ClassPath testClasses() {
  ClassPath Classes;
  Classes.append(openFolder(TEST_CLASSES));
  Classes.append(must(openModuleImage(TEST_JDK)));
  return Classes;
}

inline std::vector<uint8_t> bytesOf(StringRef Class) {
  return must(openFolder(TEST_CLASSES)->read(Class)).value();
}

} // namespace jvm2spirv

#endif // JVM2SPIRV_UNITTESTS_CLASSFILE_TESTCLASSES_H
