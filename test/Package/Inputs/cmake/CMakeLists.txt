# A user's project, which compiles a Java kernel with the command and with the libraries.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(jvm2spirv 0.1 REQUIRED)
find_package(Java 17 REQUIRED COMPONENTS Development)

add_custom_command(OUTPUT Twice.spv
  COMMAND ${Java_JAVAC_EXECUTABLE} -cp ${jvm2spirv_JAR} -d classes ${PROJECT_SOURCE_DIR}/Twice.java
  COMMAND jvm2spirv::jvm2spirv -cp classes Twice -o Twice.spv
  DEPENDS Twice.java VERBATIM)
add_custom_target(kernels ALL DEPENDS Twice.spv)

add_executable(to-ptx ToPTX.cpp)
target_link_libraries(to-ptx PRIVATE jvm2spirv::Compiler)
target_compile_definitions(to-ptx PRIVATE JAR="${jvm2spirv_JAR}" TOOLS="${jvm2spirv_TOOLS_DIR}")
