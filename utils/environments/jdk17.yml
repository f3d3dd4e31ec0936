# For ./dev exec --jdk=17 and ./dev test --all.
name: jvm2spirv-jdk17
channels:
  - conda-forge
dependencies:
  - openjdk=17
