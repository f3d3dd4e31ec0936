/** Runs plain Java kernels on GPUs and other OpenCL devices. */
module org.jvm2spirv {
  requires java.logging;
  requires static java.desktop;
  requires static jdk.jfr;

  exports com.aparapi;
  exports com.aparapi.annotation;
  exports com.aparapi.device;
  exports com.aparapi.exception;
  exports com.aparapi.internal.exception;
  exports com.aparapi.internal.kernel;
  exports com.aparapi.internal.opencl;
  exports com.aparapi.internal.util;
  exports com.aparapi.natives;
  exports com.aparapi.opencl;
  exports com.aparapi.util.swing;
  exports org.jvm2spirv;
}
