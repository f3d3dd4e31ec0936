add_jvm2spirv_library(ClassFile
  Annotations.cpp
  Bytecode.cpp
  ClassFile.cpp
  ClassPath.cpp
  ClassReader.cpp
  ClassSources.cpp
  ConstantPool.cpp
  Descriptor.cpp
  Jar.cpp
  LegacyNames.cpp
  ModuleImage.cpp
  NullMessages.cpp
  ZipArchive.cpp
  USES Support)
target_link_libraries(J2SClassFile PRIVATE ZLIB::ZLIB)
