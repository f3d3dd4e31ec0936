//===- Diagnostic.h - Why a kernel was refused ------------------*- C++ -*-===//
//
// Errors are of three kinds. A DiagnosticError says that the user's kernel
// cannot run on a device. An InternalError is a bug of ours. Any other error
// is bad input or a fault of the surroundings, and its message names the cause.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_SUPPORT_DIAGNOSTIC_H
#define JVM2SPIRV_SUPPORT_DIAGNOSTIC_H

#include "jvm2spirv/Support/LLVM.h"
#include <string>
#include <vector>

namespace jvm2spirv {

/// One line of a Java stack trace.
struct SourceFrame {
  std::string Class; ///< As Class.getName() gives it.
  std::string Method;
  std::string Parameters; ///< As in source: "int, float[]".
  std::string File;       ///< Empty where the class names none.
  unsigned Line = 0;      ///< 0 where the class has no line table.

  bool operator==(const SourceFrame &) const = default;
};

struct Diagnostic {
  std::string Message;
  std::string Help;               ///< What to write instead.
  std::vector<SourceFrame> Trace; ///< Innermost first.

  /// Prints in Clang's style, under the label \p Severity.
  void print(llvm::raw_ostream &OS, StringRef Severity = "error") const;
  bool operator==(const Diagnostic &) const = default;
};

/// Every reason for which a kernel cannot run on a device.
class DiagnosticError : public llvm::ErrorInfo<DiagnosticError> {
public:
  static char ID;
  explicit DiagnosticError(std::vector<Diagnostic> Diagnostics)
      : Diagnostics(std::move(Diagnostics)) {}
  ArrayRef<Diagnostic> diagnostics() const { return Diagnostics; }
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  std::vector<Diagnostic> Diagnostics;
};

/// A fault in the compiler. The message says how to make a reproducer.
class InternalError : public llvm::ErrorInfo<InternalError> {
public:
  static char ID;
  explicit InternalError(const Twine &Message) : Message(Message.str()) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  std::string Message;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_SUPPORT_DIAGNOSTIC_H
