package bench;

/** The ways in which a workload is timed. */
enum Column {
  EXECUTE("jvm2spirv"),
  EXECUTE_EXACT("exact math"),
  APARAPI("Aparapi"),
  STREAMS("parallel streams"),
  KERNEL("jvm2spirv"),
  KERNEL_EXACT("exact math"),
  KERNEL_UNCHECKED("checks off"),
  OPENCL("OpenCL C"),
  CUDA("CUDA");

  final String title;

  Column(String title) {
    this.title = title;
  }
}
