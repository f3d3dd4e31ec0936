add_jvm2spirv_library(Cache FileStore.cpp KernelCache.cpp USES Interface)
