# build/jvm2spirv.jar, whose native parts stay in the build tree. pom.xml runs the tests, and
# utils/package.py makes the packaged jar.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/main/java/*.java)
list(JOIN sources "\"\n\"" source_list)
file(CONFIGURE OUTPUT sources.txt CONTENT "\"${source_list}\"\n")

set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/resources)
set(index ${resources}/org/jvm2spirv/core/jni/native.properties)
file(CONFIGURE OUTPUT ${index} CONTENT "version=${PROJECT_VERSION}\ndirectory=${JVM2SPIRV_NATIVE_DIR}\n")
file(CONFIGURE OUTPUT manifest.txt CONTENT "Main-Class: org.jvm2spirv.core.Main
Implementation-Version: ${PROJECT_VERSION}
Enable-Native-Access: ALL-UNNAMED
")

# The two lints that are off object to parts of Aparapi's API.
# Concatenation through invokedynamic would add tens of milliseconds to the first launch. The jar is
# replaced in one step, since a JVM may be reading it.
add_custom_command(OUTPUT ${JVM2SPIRV_JAR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${JVM2SPIRV_JAVAC} --release 17 -g -XDstringConcat=inline -Xlint:all,-missing-explicit-ctor,-exports
          $<$<BOOL:${JVM2SPIRV_WERROR}>:-Werror> -d ${classes} @sources.txt
  COMMAND ${Java_JAR_EXECUTABLE} ${JVM2SPIRV_QUICK_JVM} --create --no-compress --file draft.jar
          --manifest manifest.txt -C ${classes} . -C ${resources} .
  COMMAND ${CMAKE_COMMAND} -E rename draft.jar ${JVM2SPIRV_JAR}
  DEPENDS ${sources} ${index} ${CMAKE_CURRENT_BINARY_DIR}/sources.txt
          ${CMAKE_CURRENT_BINARY_DIR}/manifest.txt
  COMMENT "Building jvm2spirv.jar" VERBATIM COMMAND_EXPAND_LISTS)
add_custom_target(jar ALL DEPENDS ${JVM2SPIRV_JAR})
file(CREATE_LINK ${JVM2SPIRV_JAR} ${JVM2SPIRV_NATIVE_DIR}/jvm2spirv.jar SYMBOLIC)

# All that a Java program needs to run a kernel.
add_custom_target(java)
add_dependencies(java jar)
if(TARGET jvm2spirv-jni)
  add_dependencies(java jvm2spirv-jni)
endif()
