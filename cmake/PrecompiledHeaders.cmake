# Most of a source's compile time goes to LLVM's headers, so the targets share three precompiled sets.

set(support_headers
  <algorithm> <array> <atomic> <chrono> <condition_variable> <deque> <map> <memory> <mutex>
  <optional> <set> <string> <thread> <vector>
  <llvm/ADT/DenseMap.h> <llvm/ADT/MapVector.h> <llvm/ADT/STLExtras.h> <llvm/ADT/SetVector.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>)
set(ir_headers
  <llvm/ADT/PostOrderIterator.h> <llvm/Analysis/LoopInfo.h> <llvm/Analysis/TargetTransformInfo.h>
  <llvm/Analysis/ValueTracking.h> <llvm/IR/DebugInfoMetadata.h> <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h> <llvm/IR/PatternMatch.h> <llvm/Transforms/Utils/BasicBlockUtils.h>
  <llvm/Transforms/Utils/Cloning.h> <llvm/Transforms/Utils/Local.h>)

set(empty_source ${PROJECT_BINARY_DIR}/Empty.cpp)
file(CONFIGURE OUTPUT ${empty_source} CONTENT "")

function(jvm2spirv_precompile name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${empty_source})
  jvm2spirv_set_options(${name})
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

jvm2spirv_precompile(support-headers ${support_headers})
jvm2spirv_precompile(ir-headers ${support_headers} ${ir_headers})
jvm2spirv_precompile(unittest-headers ${support_headers} <gmock/gmock.h>)
target_compile_options(unittest-headers PRIVATE -O0)
