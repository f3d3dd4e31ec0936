add_jvm2spirv_library(Frontend
  Annotations.cpp
  Frontend.cpp
  Program.cpp
  Lift/Arithmetic.cpp
  Lift/Bootstraps.cpp
  Lift/BytecodeLifter.cpp
  Lift/Emitter.cpp
  Lift/Intrinsics.cpp
  Lift/Lambdas.cpp
  Lift/Lift.cpp
  Lift/Objects.cpp
  Lift/Structs.cpp
  Lift/Text.cpp
  Lift/Throwables.cpp
  Link/Entry.cpp
  Link/Link.cpp
  Link/ObjectGraph.cpp
  Link/PointsTo.cpp
  Link/Pools.cpp
  Link/Prune.cpp
  Lower/Allocation.cpp
  Lower/Arrays.cpp
  Lower/Atomics.cpp
  Lower/CancelTerms.cpp
  Lower/Fields.cpp
  Lower/HostExpression.cpp
  Lower/KernelArguments.cpp
  Lower/Lowering.cpp
  Lower/NewArrays.cpp
  Lower/Placement.cpp
  Lower/Recipes.cpp
  Lower/References.cpp
  USES ClassFile IR Shape
  LLVM Analysis Core TransformUtils)
target_include_directories(J2SFrontend PRIVATE .)
