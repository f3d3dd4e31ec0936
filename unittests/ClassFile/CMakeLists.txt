add_jvm2spirv_unittest(ClassFile
  BytecodeTest.cpp
  ClassFileTest.cpp
  ClassPathTest.cpp
  NullMessagesTest.cpp
  USES ClassFile
  JAVA
    Inputs/Linking.java
    Inputs/Sample.java
    Inputs/com/amd/aparapi/Kernel.java
    Inputs/far/Far.java
    Inputs/near/Near.java)
