add_jvm2spirv_library(Analysis
  BoundSearch.cpp
  Conditions.cpp
  Footprints.cpp
  IndexFacts.cpp
  IndexForms.cpp
  IndexRanges.cpp
  LaneShapes.cpp
  LoopFacts.cpp
  Needs.cpp
  Polynomial.cpp
  PowersOfTwo.cpp
  Symbols.cpp
  USES IR Interface Support
  LLVM Analysis Core)
