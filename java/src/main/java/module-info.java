/** Runs plain Java kernels on GPUs and other OpenCL devices. */
module org.jvm2spirv {
  requires java.logging;
  requires static java.desktop;
  requires static jdk.jfr;

  exports com.aparapi;
  exports com.aparapi.opencl;
  exports org.jvm2spirv;
}
