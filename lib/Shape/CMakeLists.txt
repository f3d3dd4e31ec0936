add_jvm2spirv_library(Shape
  DeclaredShape.cpp
  ShapeQuery.cpp
  StructMembers.cpp
  USES ClassFile Interface)
