add_jvm2spirv_library(Interface KernelInterface.cpp LaunchExpr.cpp LaunchFunctions.cpp Shape.cpp USES Support)
