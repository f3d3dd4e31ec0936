add_subdirectory(jvm2spirv)
add_subdirectory(jvm2spirv-opt)
add_subdirectory(fuzzers)
