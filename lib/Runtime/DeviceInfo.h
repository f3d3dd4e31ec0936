//===- DeviceInfo.h - Asks a driver about a device --------------*- C++ -*-===//

#ifndef JVM2SPIRV_LIB_RUNTIME_DEVICEINFO_H
#define JVM2SPIRV_LIB_RUNTIME_DEVICEINFO_H

#include "OpenCL.h"
#include "jvm2spirv/Runtime/Runtime.h"

namespace jvm2spirv {

/// A query that fails makes the device unusable, with that as its problem.
DeviceInfo queryDevice(const OpenCL &, cl_device_id, const PlatformInfo &);

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_DEVICEINFO_H
