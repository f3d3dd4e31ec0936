add_jvm2spirv_unittest(Target LegaliserTest.cpp USES Runtime Target LLVM IRReader)
