add_jvm2spirv_unittest(JNI CompileThreadTest.cpp ${PROJECT_SOURCE_DIR}/lib/JNI/CompileThread.cpp
  USES Interface)
target_include_directories(JNITests PRIVATE ${PROJECT_SOURCE_DIR}/lib/JNI)
