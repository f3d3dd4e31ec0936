find_path(JVM2SPIRV_OPENCL_INCLUDE CL/cl.h REQUIRED)
find_package(Threads REQUIRED)

add_jvm2spirv_library(Runtime
  Allocation.cpp
  Buffer.cpp
  Context.cpp
  DeviceInfo.cpp
  Errors.cpp
  HostBindings.cpp
  KernelArguments.cpp
  Lane.cpp
  Launch.cpp
  LaunchPlan.cpp
  OpenCL.cpp
  Pace.cpp
  PageLocks.cpp
  ParallelCopy.cpp
  PoCL.cpp
  Program.cpp
  Records.cpp
  Runtime.cpp
  Signals.cpp
  TransferPlan.cpp
  Transfers.cpp
  Tuning.cpp
  USES Interface)
target_include_directories(J2SRuntime SYSTEM PRIVATE ${JVM2SPIRV_OPENCL_INCLUDE})
target_link_libraries(J2SRuntime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# Unlike the compiler's, this library's own code is on the path of every launch.
target_compile_options(J2SRuntime PRIVATE $<$<CONFIG:Release>:-O2>)
