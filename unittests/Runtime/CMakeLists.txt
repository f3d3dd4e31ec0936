# The JUnit tests load this too.
add_library(faulty-opencl MODULE FaultyOpenCL.cpp)
jvm2spirv_set_options(faulty-opencl)
set_target_properties(faulty-opencl PROPERTIES CXX_VISIBILITY_PRESET default)
target_include_directories(faulty-opencl PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_include_directories(faulty-opencl SYSTEM PRIVATE ${JVM2SPIRV_OPENCL_INCLUDE})
jvm2spirv_link(faulty-opencl PRIVATE "" "")
target_link_libraries(faulty-opencl PRIVATE ${CMAKE_DL_LIBS})

add_jvm2spirv_unittest(Runtime CommandOutputTest.cpp DriverTest.cpp LaunchTest.cpp
  USES Runtime
  JAVA Inputs/Scale.java
  DEPENDS faulty-opencl jvm2spirv)
target_include_directories(RuntimeTests SYSTEM PRIVATE ${JVM2SPIRV_OPENCL_INCLUDE})
