add_jvm2spirv_unittest(Interface InterfaceTest.cpp USES Interface)
