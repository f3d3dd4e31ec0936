# For ./dev exec --jdk=25 and ./dev test --all.
name: jvm2spirv-jdk25
channels:
  - conda-forge
dependencies:
  - openjdk=25
