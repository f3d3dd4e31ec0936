add_jvm2spirv_library(Support Diagnostic.cpp)
