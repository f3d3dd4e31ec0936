//===- Errors.cpp - How a device refuses or fails -------------------------===//

#include "OpenCL.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace jvm2spirv;

char DriverError::ID;
char LimitError::ID;

#define CODE(NAME) {NAME, #NAME}
static constexpr std::pair<int, const char *> CodeNames[] = {
    CODE(CL_DEVICE_NOT_FOUND),
    CODE(CL_DEVICE_NOT_AVAILABLE),
    CODE(CL_COMPILER_NOT_AVAILABLE),
    CODE(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    CODE(CL_OUT_OF_RESOURCES),
    CODE(CL_OUT_OF_HOST_MEMORY),
    CODE(CL_PROFILING_INFO_NOT_AVAILABLE),
    CODE(CL_BUILD_PROGRAM_FAILURE),
    CODE(CL_MAP_FAILURE),
    CODE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    CODE(CL_INVALID_VALUE),
    CODE(CL_INVALID_PLATFORM),
    CODE(CL_INVALID_DEVICE),
    CODE(CL_INVALID_CONTEXT),
    CODE(CL_INVALID_COMMAND_QUEUE),
    CODE(CL_INVALID_MEM_OBJECT),
    CODE(CL_INVALID_BINARY),
    CODE(CL_INVALID_BUILD_OPTIONS),
    CODE(CL_INVALID_PROGRAM),
    CODE(CL_INVALID_PROGRAM_EXECUTABLE),
    CODE(CL_INVALID_KERNEL_NAME),
    CODE(CL_INVALID_KERNEL),
    CODE(CL_INVALID_ARG_INDEX),
    CODE(CL_INVALID_ARG_VALUE),
    CODE(CL_INVALID_ARG_SIZE),
    CODE(CL_INVALID_KERNEL_ARGS),
    CODE(CL_INVALID_WORK_GROUP_SIZE),
    CODE(CL_INVALID_WORK_ITEM_SIZE),
    CODE(CL_INVALID_EVENT),
    CODE(CL_INVALID_OPERATION),
    CODE(CL_INVALID_BUFFER_SIZE),
    CODE(CL_INVALID_GLOBAL_WORK_SIZE),
};
#undef CODE

bool DriverError::isOutOfMemory() const {
  return Code == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
         Code == CL_OUT_OF_RESOURCES || Code == CL_OUT_OF_HOST_MEMORY;
}

void DriverError::log(raw_ostream &OS) const {
  StringRef Name = "an error";
  for (auto [Known, Text] : CodeNames)
    if (Known == Code)
      Name = Text;
  OS << Call << " failed with " << Name << " (" << Code << ") on " << Device;
  if (!Intact)
    OS << "; the arrays may hold a partial result";
  if (!BuildLog.empty())
    OS << ":\n" << BuildLog;
}

std::error_code DriverError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

Error jvm2spirv::markChanged(Error Failed) {
  return handleErrors(std::move(Failed),
                      [](std::unique_ptr<DriverError> Fault) -> Error {
                        Fault->Intact = false;
                        return {std::move(Fault)};
                      });
}
