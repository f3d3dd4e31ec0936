# With JVM2SPIRV_SANITIZE these are libFuzzer programs. Without it they only replay the given files.

add_custom_target(fuzzers)

function(add_jvm2spirv_fuzzer target)
  set(name jvm2spirv-${target}-fuzzer)
  add_jvm2spirv_tool(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  if(JVM2SPIRV_SANITIZE)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name} PRIVATE Replay.cpp)
  endif()
  add_dependencies(fuzzers ${name})
endfunction()

add_jvm2spirv_fuzzer(class-file ClassFileFuzzer.cpp USES ClassFile)
add_jvm2spirv_fuzzer(jar JarFuzzer.cpp USES ClassFile)
