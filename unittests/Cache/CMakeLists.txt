add_jvm2spirv_unittest(Cache CacheTest.cpp USES Cache)
