add_jvm2spirv_tool(jvm2spirv
  Check.cpp
  ClassNames.cpp
  CommandLine.cpp
  FindKernels.cpp
  Installation.cpp
  Invocation.cpp
  Main.cpp
  USES Compiler Runtime)
target_compile_definitions(jvm2spirv PRIVATE
  JVM2SPIRV_VERSION="${PROJECT_VERSION}" JVM2SPIRV_BUILD_JDK="${JVM2SPIRV_JDK}")
add_dependencies(jvm2spirv jar)
set_target_properties(jvm2spirv PROPERTIES INSTALL_RPATH $ORIGIN/../lib/jvm2spirv)
install(TARGETS jvm2spirv EXPORT jvm2spirv RUNTIME DESTINATION bin)
