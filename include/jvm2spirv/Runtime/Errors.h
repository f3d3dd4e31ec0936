//===- Errors.h - How a device refuses or fails -----------------*- C++ -*-===//

#ifndef JVM2SPIRV_RUNTIME_ERRORS_H
#define JVM2SPIRV_RUNTIME_ERRORS_H

#include "jvm2spirv/Support/LLVM.h"
#include <string>

namespace jvm2spirv {

/// An OpenCL call failed.
class DriverError : public llvm::ErrorInfo<DriverError> {
public:
  static char ID;
  DriverError(StringRef Call, int Code, StringRef Device)
      : Call(Call), Device(Device), Code(Code) {}
  bool isOutOfMemory() const;
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  std::string Call, Device;
  std::string BuildLog;
  int Code;
  /// The caller's arrays and buffers hold what they held before.
  bool Intact = true;
};

/// A request passes a limit of the device, which the message names.
class LimitError : public llvm::ErrorInfo<LimitError, llvm::StringError> {
public:
  static char ID;
  explicit LimitError(const Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_RUNTIME_ERRORS_H
