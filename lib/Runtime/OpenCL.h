//===- OpenCL.h - Calls into the ICD loader ---------------------*- C++ -*-===//
//
// The loader is opened with dlopen, so that this library loads without one.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_RUNTIME_OPENCL_H
#define JVM2SPIRV_LIB_RUNTIME_OPENCL_H

#include "jvm2spirv/Runtime/Errors.h"
#include <memory>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

/// Returns the llvm::Error that EXPRESSION gives, if there is one.
#define JVM2SPIRV_TRY(EXPRESSION)                                              \
  do {                                                                         \
    if (::llvm::Error Failed = (EXPRESSION))                                   \
      return Failed;                                                           \
  } while (false)

namespace jvm2spirv {

template <typename Pointer> struct OpenCLFunction {
  const char *Name;
  Pointer Call = nullptr;
};

struct OpenCL {
#define FUNCTION(NAME) OpenCLFunction<decltype(&::NAME)> NAME{#NAME};
#include "OpenCLFunctions.def"

  /// The library is never closed: drivers do not survive being unloaded.
  static Expected<OpenCL> open(const std::string &Library);
};

/// Why each driver that is registered with the loader cannot be loaded.
std::string explainBrokenDrivers();

/// Makes a driver's error say that the caller's data may have changed.
Error markChanged(Error);

template <typename Handle>
using Owned =
    std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;
template <typename Handle> Owned<Handle> none() { return {nullptr, nullptr}; }

/// The functions, with failures as errors that name one device.
class Driver : public OpenCL {
public:
  Driver(const OpenCL &Functions, std::string Device)
      : OpenCL(Functions), Device(std::move(Device)) {}

  Error check(StringRef Call, cl_int Code) const {
    if (Code == CL_SUCCESS)
      return Error::success();
    return llvm::make_error<DriverError>(Call, Code, Device);
  }

  template <typename Function, typename... Arguments>
  Error call(const Function &F, Arguments... Values) const {
    return check(F.Name, F.Call(Values...));
  }

  /// Calls a function that gives a handle, and whose last parameter is a code.
  template <typename Handle, typename Function, typename... Arguments>
  Error create(Owned<Handle> &Result, const Function &F,
               Arguments... Values) const {
    cl_int Code = CL_SUCCESS;
    Result = own(F.Call(Values..., &Code));
    return check(F.Name, Code);
  }

  /// Calls a function whose last parameter is an event; \p Event may be null.
  template <typename Function, typename... Arguments>
  Error enqueue(Owned<cl_event> *Event, const Function &F,
                Arguments... Values) const {
    cl_event Made = nullptr;
    JVM2SPIRV_TRY(call(F, Values..., Event ? &Made : nullptr));
    if (Event)
      *Event = own(Made);
    return Error::success();
  }

  /// Calls a clGet...Info function, for a value of fixed size or a string.
  template <typename Value, typename Function, typename... Keys>
  Error query(Value &Result, const Function &F, Keys... Key) const {
    if constexpr (std::is_same_v<Value, std::string>) {
      size_t Size = 0;
      JVM2SPIRV_TRY(call(F, Key..., size_t(0), nullptr, &Size));
      Result.assign(Size + 1, '\0');
      JVM2SPIRV_TRY(call(F, Key..., Size, Result.data(), nullptr));
      Result = StringRef(Result).split('\0').first.trim().str();
      return Error::success();
    } else {
      return call(F, Key..., sizeof(Value), &Result, nullptr);
    }
  }

private:
  Owned<cl_command_queue> own(cl_command_queue H) const {
    return {H, clReleaseCommandQueue.Call};
  }
  Owned<cl_context> own(cl_context H) const {
    return {H, clReleaseContext.Call};
  }
  Owned<cl_event> own(cl_event H) const { return {H, clReleaseEvent.Call}; }
  Owned<cl_kernel> own(cl_kernel H) const { return {H, clReleaseKernel.Call}; }
  Owned<cl_mem> own(cl_mem H) const { return {H, clReleaseMemObject.Call}; }
  Owned<cl_program> own(cl_program H) const {
    return {H, clReleaseProgram.Call};
  }

  std::string Device;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_OPENCL_H
