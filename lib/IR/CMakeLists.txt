add_jvm2spirv_library(IR
  Kernel.cpp
  Operations.cpp
  SourceTrace.cpp
  USES Interface Support
  LLVM Core)
