# How the project's libraries and programs are declared.

option(JVM2SPIRV_WERROR "Treat warnings as errors" ON)
option(JVM2SPIRV_SANITIZE "Build with ASan, UBSan and libFuzzer's coverage; needs Clang" OFF)

if(JVM2SPIRV_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr,function
    -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
  add_link_options(-fsanitize=address,undefined -fno-sanitize=vptr,function)
endif()

function(jvm2spirv_set_options target)
  # Programs are built with -fPIC too, so that they can share the libraries' precompiled headers.
  target_compile_options(${target} PRIVATE
    -fPIC -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
    -ffunction-sections -fdata-sections $<$<BOOL:${JVM2SPIRV_WERROR}>:-Werror>)
  # ccache may supply a precompiled header that was made in a checkout which is gone.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp -Xclang -fno-validate-pch>")
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>)
endfunction()

include(PrecompiledHeaders)

# Gives a target the precompiled headers that suit the LLVM components which it uses.
function(jvm2spirv_reuse_headers target components)
  if(components)
    target_precompile_headers(${target} REUSE_FROM ir-headers)
  else()
    target_precompile_headers(${target} REUSE_FROM support-headers)
  endif()
endfunction()

function(jvm2spirv_link target visibility ours components)
  list(TRANSFORM ours PREPEND J2S)
  llvm_map_components_to_libnames(llvm_libraries Support ${components})
  target_link_libraries(${target} ${visibility} ${ours} ${llvm_libraries})
endfunction()

# add_jvm2spirv_library(<Name> <sources>... [USES <our libraries>...] [LLVM <components>...])
function(add_jvm2spirv_library name)
  cmake_parse_arguments(ARG "" "" "USES;LLVM" ${ARGN})
  add_library(J2S${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  jvm2spirv_set_options(J2S${name})
  jvm2spirv_reuse_headers(J2S${name} "${ARG_LLVM}")
  jvm2spirv_link(J2S${name} PUBLIC "${ARG_USES}" "${ARG_LLVM}")
  set_target_properties(J2S${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS J2S${name} EXPORT jvm2spirv ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
endfunction()

# add_jvm2spirv_tool(<name> <sources>... [USES <our libraries>...] [LLVM <components>...])
function(add_jvm2spirv_tool name)
  cmake_parse_arguments(ARG "" "" "USES;LLVM" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  jvm2spirv_set_options(${name})
  jvm2spirv_reuse_headers(${name} "${ARG_LLVM}")
  jvm2spirv_link(${name} PRIVATE "${ARG_USES}" "${ARG_LLVM}")
  target_link_options(${name} PRIVATE LINKER:--gc-sections -static-libstdc++ -static-libgcc)
endfunction()

# add_jvm2spirv_unittest(<Library> <sources>... [USES <our libraries>...] [LLVM <components>...]
#                        [JAVA <sources>...] [DEPENDS <targets>...])
#
# Makes the GoogleTest program <Library>Tests. Its JAVA sources are compiled with -g into the folder
# that the macro TEST_CLASSES names. TEST_SOURCES is the caller's folder, TEST_BUILD the build
# folder and TEST_JDK the JDK's home.
function(add_jvm2spirv_unittest library)
  cmake_parse_arguments(ARG "" "" "USES;LLVM;JAVA;DEPENDS" ${ARGN})
  set(name ${library}Tests)
  set(classes ${CMAKE_CURRENT_BINARY_DIR}/${name}.classes)
  if(ARG_JAVA)
    add_custom_command(OUTPUT ${classes}.stamp
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
      COMMAND ${JVM2SPIRV_JAVAC} -g -cp ${JVM2SPIRV_JAR} -d ${classes} ${ARG_JAVA}
      COMMAND ${CMAKE_COMMAND} -E touch ${classes}.stamp
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      DEPENDS ${ARG_JAVA} COMMENT "Compiling the Java inputs of ${name}" VERBATIM)
    list(APPEND ARG_UNPARSED_ARGUMENTS ${classes}.stamp)
    list(APPEND ARG_DEPENDS jar)
  endif()
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests)
  jvm2spirv_set_options(${name})
  # GoogleTest's macros take several times longer to optimise than to run.
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM unittest-headers)
  target_compile_definitions(${name} PRIVATE
    TEST_CLASSES="${classes}" TEST_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}"
    TEST_BUILD="${PROJECT_BINARY_DIR}" TEST_JDK="${JVM2SPIRV_JDK}")
  jvm2spirv_link(${name} PRIVATE "${ARG_USES}" "${ARG_LLVM}")
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  add_dependencies(unittests ${name})
  add_test(NAME ${library} COMMAND ${name} --gtest_brief=1)
endfunction()
