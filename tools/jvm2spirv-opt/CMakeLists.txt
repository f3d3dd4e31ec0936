add_jvm2spirv_tool(jvm2spirv-opt Main.cpp USES Target LLVM IRReader)
target_compile_definitions(jvm2spirv-opt PRIVATE NATIVE_DIR="${JVM2SPIRV_NATIVE_DIR}")
