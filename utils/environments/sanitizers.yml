# Clang with libFuzzer, ASan and UBSan. LLVM's libraries come from the main environment.
name: jvm2spirv-sanitizers
channels:
  - conda-forge
dependencies:
  - clangxx=19.1.7
  - compiler-rt=19.1.7
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
