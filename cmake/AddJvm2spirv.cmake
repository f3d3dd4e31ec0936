# How the project's libraries and programs are declared.

option(JVM2SPIRV_WERROR "Treat warnings as errors" ON)

function(jvm2spirv_set_options target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
    -ffunction-sections -fdata-sections $<$<BOOL:${JVM2SPIRV_WERROR}>:-Werror>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>)
endfunction()

# add_jvm2spirv_library(<Name> <sources>... [USES <our libraries>...] [LLVM <components>...])
function(add_jvm2spirv_library name)
  cmake_parse_arguments(ARG "" "" "USES;LLVM" ${ARGN})
  add_library(J2S${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  jvm2spirv_set_options(J2S${name})
  list(TRANSFORM ARG_USES PREPEND J2S)
  llvm_map_components_to_libnames(llvm_libraries Support ${ARG_LLVM})
  target_link_libraries(J2S${name} PUBLIC ${ARG_USES} ${llvm_libraries})
endfunction()

# add_jvm2spirv_tool(<name> <sources>... [USES <our libraries>...] [LLVM <components>...])
function(add_jvm2spirv_tool name)
  cmake_parse_arguments(ARG "" "" "USES;LLVM" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  jvm2spirv_set_options(${name})
  list(TRANSFORM ARG_USES PREPEND J2S)
  llvm_map_components_to_libnames(llvm_libraries Support ${ARG_LLVM})
  target_link_libraries(${name} PRIVATE ${ARG_USES} ${llvm_libraries})
  target_link_options(${name} PRIVATE LINKER:--gc-sections)
endfunction()
