if(NOT TARGET J2SCompiler)
  return()
endif()
find_package(Threads REQUIRED)

add_library(jvm2spirv-jni MODULE
  BufferBindings.cpp
  ClassBindings.cpp
  CompileThread.cpp
  DeviceBindings.cpp
  JavaArray.cpp
  JavaValues.cpp
  LaunchBindings.cpp
  Process.cpp
  ProgramBindings.cpp)
jvm2spirv_set_options(jvm2spirv-jni)
jvm2spirv_reuse_headers(jvm2spirv-jni "")
jvm2spirv_link(jvm2spirv-jni PRIVATE "Cache;ClassFile;Compiler;Runtime" "")
target_link_libraries(jvm2spirv-jni PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(jvm2spirv-jni SYSTEM PRIVATE
  ${JVM2SPIRV_JDK}/include ${JVM2SPIRV_JDK}/include/linux)
set_target_properties(jvm2spirv-jni PROPERTIES
  OUTPUT_NAME jvm2spirv
  LIBRARY_OUTPUT_DIRECTORY ${JVM2SPIRV_NATIVE_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
# Drivers bring their own LLVM and libstdc++, so ours are inside and hidden. The library has threads
# and callbacks, so it is never unloaded. Its build id is part of the kernel cache's keys.
target_link_options(jvm2spirv-jni PRIVATE
  -static-libstdc++ -static-libgcc
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map
  LINKER:--gc-sections,--as-needed,--build-id=sha1,-z,defs,-z,nodelete,-z,noexecstack)
