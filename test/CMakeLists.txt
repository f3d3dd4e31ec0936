# lit and FileCheck, with one folder for each library.

find_program(JVM2SPIRV_FILECHECK FileCheck
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm REQUIRED)
cmake_path(GET JVM2SPIRV_FILECHECK PARENT_PATH filecheck_dir)

# An archive of javac's own classes halves the time that it takes to start.
set(archive ${CMAKE_CURRENT_BINARY_DIR}/javac.jsa)
add_custom_command(OUTPUT ${archive}
  COMMAND ${JVM2SPIRV_JAVAC} -J-XX:ArchiveClassesAtExit=${archive} -J-Xlog:disable
          -cp ${JVM2SPIRV_JAR} -d warm-up ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/WarmUp.java
  DEPENDS Inputs/WarmUp.java COMMENT "Archiving javac's classes" VERBATIM)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(lit-depends DEPENDS ${archive})
add_dependencies(lit-depends jar jvm2spirv jvm2spirv-opt)

add_custom_target(tests)
add_dependencies(tests lit-depends unittests java fuzzers jvm2spirv-sweep)

find_program(JVM2SPIRV_LIT NAMES lit llvm-lit lit.py
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
add_test(NAME lit COMMAND ${JVM2SPIRV_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
