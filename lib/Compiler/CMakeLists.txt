add_jvm2spirv_library(Compiler Compiler.cpp USES Frontend Target Transforms)
