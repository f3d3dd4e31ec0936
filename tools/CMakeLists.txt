if(TARGET J2SCompiler AND TARGET J2SRuntime)
  add_subdirectory(jvm2spirv)
endif()
add_subdirectory(jvm2spirv-opt)
