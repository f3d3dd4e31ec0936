add_jvm2spirv_library(Target
  Target.cpp
  PTX/ConstantsToGlobal.cpp
  PTX/EmitPTX.cpp
  PTX/LibDevice.cpp
  PTX/LowerToNVVM.cpp
  SPIRV/AvoidVectoriser.cpp
  SPIRV/CheckTranslatable.cpp
  SPIRV/ChildProcess.cpp
  SPIRV/EmitSPIRV.cpp
  SPIRV/FormMultiplyAdds.cpp
  SPIRV/GuardArithmetic.cpp
  SPIRV/LowerToOpenCL.cpp
  USES Transforms
  LLVM BitReader BitWriter Core Linker NVPTXCodeGen NVPTXDesc NVPTXInfo Target)
