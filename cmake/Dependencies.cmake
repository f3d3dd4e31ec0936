# Finds what the project builds with, and the files that it needs when it runs.

# A JVM and its drivers bring their own copies of these, so ours are linked in.
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)
find_package(LLVM 19.1 REQUIRED CONFIG)
if(TARGET zstd::libzstd_static)
  get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE libzstd_shared libzstd_static)
  set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
endif()

find_package(Java 17 REQUIRED COMPONENTS Development)
file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
cmake_path(GET javac PARENT_PATH jdk_bin)
cmake_path(GET jdk_bin PARENT_PATH JVM2SPIRV_JDK)
# A short run ends before the optimising JIT or a concurrent collector pays off.
set(JVM2SPIRV_QUICK_JVM -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
set(JVM2SPIRV_JAVAC ${Java_JAVAC_EXECUTABLE} ${JVM2SPIRV_QUICK_JVM} -proc:none -encoding UTF-8)
set(JVM2SPIRV_JAR ${PROJECT_BINARY_DIR}/jvm2spirv.jar)

find_program(JVM2SPIRV_TRANSLATOR NAMES llvm-spirv-19 llvm-spirv HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(JVM2SPIRV_VALIDATOR spirv-val REQUIRED)
find_program(JVM2SPIRV_DISASSEMBLER spirv-dis REQUIRED)
find_file(JVM2SPIRV_LIBDEVICE libdevice.10.bc
  PATHS ENV CUDA_HOME /usr/local/cuda /usr/lib/nvidia-cuda-toolkit
  PATH_SUFFIXES nvvm/libdevice libdevice)

# The JNI library and the files that the targets need lie in this one folder, under these names, in
# the build tree, in an installation and in the packaged jar.
set(JVM2SPIRV_NATIVE_DIR ${PROJECT_BINARY_DIR}/lib/jvm2spirv)
file(MAKE_DIRECTORY ${JVM2SPIRV_NATIVE_DIR})
file(CREATE_LINK ${JVM2SPIRV_TRANSLATOR} ${JVM2SPIRV_NATIVE_DIR}/llvm-spirv SYMBOLIC)
file(CREATE_LINK ${JVM2SPIRV_VALIDATOR} ${JVM2SPIRV_NATIVE_DIR}/spirv-val SYMBOLIC)
file(CREATE_LINK ${JVM2SPIRV_DISASSEMBLER} ${JVM2SPIRV_NATIVE_DIR}/spirv-dis SYMBOLIC)
if(JVM2SPIRV_LIBDEVICE)
  file(CREATE_LINK ${JVM2SPIRV_LIBDEVICE} ${JVM2SPIRV_NATIVE_DIR}/libdevice.10.bc SYMBOLIC)
else()
  message(STATUS "No libdevice.10.bc: PTX kernels cannot call math functions")
endif()

# The ICD loader is opened at run time, and a machine may have none but the toolchain's.
find_file(JVM2SPIRV_ICD_LOADER libOpenCL.so.1 PATH_SUFFIXES lib)
if(JVM2SPIRV_ICD_LOADER)
  file(CREATE_LINK ${JVM2SPIRV_ICD_LOADER} ${JVM2SPIRV_NATIVE_DIR}/libOpenCL.so.1 SYMBOLIC)
endif()
set(CMAKE_BUILD_RPATH ${JVM2SPIRV_NATIVE_DIR})
