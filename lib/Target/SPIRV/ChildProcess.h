//===- ChildProcess.h - Running a tool as a filter --------------*- C++ -*-===//
//
// The translator exits on input that it dislikes, so it cannot share a process
// with a JVM. LLVM's own way to run a program uses files and SIGALRM.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_TARGET_SPIRV_CHILDPROCESS_H
#define JVM2SPIRV_LIB_TARGET_SPIRV_CHILDPROCESS_H

#include "jvm2spirv/Support/LLVM.h"
#include <chrono>
#include <string>

namespace jvm2spirv {

struct ChildResult {
  bool Succeeded = false; ///< Its exit status was 0.
  std::string Output, Errors;
};

/// Runs \p Command with \p Input on its standard input. It is an error if the
/// program cannot start, dies of a signal or outlasts \p Timeout.
Expected<ChildResult> runChild(ArrayRef<std::string> Command, StringRef Input,
                               std::chrono::seconds Timeout);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_TARGET_SPIRV_CHILDPROCESS_H
