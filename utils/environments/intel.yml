# Intel's OpenCL runtime for CPUs. It is proprietary, and only tests use it.
name: jvm2spirv-intel
channels:
  - conda-forge
dependencies:
  - intel-opencl-rt=2026
