# With JVM2SPIRV_SANITIZE these are libFuzzer programs. Without it they only replay the given files.

add_custom_target(fuzzers)

function(add_jvm2spirv_fuzzer target)
  set(name jvm2spirv-${target}-fuzzer)
  add_jvm2spirv_tool(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  if(JVM2SPIRV_SANITIZE)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_compile_definitions(${name} PRIVATE WITH_LIBFUZZER)
  else()
    target_sources(${name} PRIVATE Replay.cpp)
  endif()
  add_dependencies(fuzzers ${name})
endfunction()

add_jvm2spirv_fuzzer(class-file ClassFileFuzzer.cpp USES ClassFile)
add_jvm2spirv_fuzzer(jar JarFuzzer.cpp USES ClassFile)
add_jvm2spirv_fuzzer(frontend FrontendFuzzer.cpp USES Frontend LLVM Core)

add_jvm2spirv_tool(jvm2spirv-sweep Sweep.cpp USES Compiler)
set_target_properties(jvm2spirv-sweep PROPERTIES EXCLUDE_FROM_ALL ON)

foreach(tool jvm2spirv-frontend-fuzzer jvm2spirv-sweep)
  add_dependencies(${tool} jar)
  target_compile_definitions(${tool} PRIVATE NATIVE_DIR="${JVM2SPIRV_NATIVE_DIR}"
    BUILD_JDK="${JVM2SPIRV_JDK}" SEED_CLASSES="${PROJECT_BINARY_DIR}/seed-classes")
endforeach()
