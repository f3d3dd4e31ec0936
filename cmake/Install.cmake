# What cmake --install adds to the libraries and the command, which install themselves.

include(CMakePackageConfigHelpers)

install(DIRECTORY include/ DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/jvm2spirv)

# The SPIR-V tools stay links to those that the build found, since they need their own libraries.
install(DIRECTORY ${JVM2SPIRV_NATIVE_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS
  REGEX "jvm2spirv\\.(jar|so\\..*)$" EXCLUDE)
install(FILES ${JVM2SPIRV_JAR} DESTINATION lib/jvm2spirv)

# The installed jar loads the installed native parts.
install(CODE "
  set(folder \"\${CMAKE_INSTALL_PREFIX}/lib/jvm2spirv\")
  set(index org/jvm2spirv/core/jni/native.properties)
  file(WRITE \"${PROJECT_BINARY_DIR}/java/installed/\${index}\"
    \"version=${PROJECT_VERSION}\\ndirectory=\${folder}\\n\")
  execute_process(COMMAND \"${Java_JAR_EXECUTABLE}\" --update --no-compress
    --file \"\$ENV{DESTDIR}\${folder}/jvm2spirv.jar\"
    -C \"${PROJECT_BINARY_DIR}/java/installed\" \${index} COMMAND_ERROR_IS_FATAL ANY)")

set(package lib/cmake/jvm2spirv)
install(EXPORT jvm2spirv NAMESPACE jvm2spirv:: FILE jvm2spirvTargets.cmake DESTINATION ${package})
configure_package_config_file(cmake/jvm2spirvConfig.cmake.in package-config/jvm2spirvConfig.cmake
  INSTALL_DESTINATION ${package})
write_basic_package_version_file(package-config/jvm2spirvConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package-config/ DESTINATION ${package})
