add_jvm2spirv_library(Interface KernelInterface.cpp LaunchExpr.cpp Shape.cpp USES Support)
