# The pinned toolchain. ./dev installs it into the user's cache folder, keyed by this file's hash.
name: jvm2spirv
channels:
  - conda-forge
dependencies:
  - llvmdev=19.1.7
  - lld=19.1.7
  - llvm-spirv-19=19.1
  - spirv-tools=2024.3
  - lit=22.1
  - ocl-icd=2.3
  - opencl-headers=2025.06.13
  - pocl-cpu=7.1
  - cuda-nvvm-tools=12.4
  - clangxx=19.1.7
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake=4
  - ninja=1.13
  - ccache=4
  - clang-tools=19.1.7
  - gtest=1.18
  - openjdk=21
  - maven=3.9
  - zlib=1.3
  - zstd=1.5
  - zstd-static=1.5
  - patchelf
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
