package com.aparapi.opencl;

import com.aparapi.ProfileInfo;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/**
 * The base of an interface whose methods are kernels in OpenCL C. Each takes a {@code Range} and
 * annotated arguments; {@code OpenCLDevice.bind} implements them.
 *
 * @param <T> the interface itself, so that calls can be chained
 */
public interface OpenCL<T> {
  String CL_KHR_FP64 = "cl_khr_fp64";
  String CL_KHR_SELECT_FPROUNDING_MODE = "cl_khr_select_fprounding_mode";
  String CL_KHR_GLOBAL_INT32_BASE_ATOMICS = "cl_khr_global_int32_base_atomics";
  String CL_KHR_GLOBAL_INT32_EXTENDED_ATOMICS = "cl_khr_global_int32_extended_atomics";
  String CL_KHR_LOCAL_INT32_BASE_ATOMICS = "cl_khr_local_int32_base_atomics";
  String CL_KHR_LOCAL_INT32_EXTENDED_ATOMICS = "cl_khr_local_int32_extended_atomics";
  String CL_KHR_INT64_BASE_ATOMICS = "cl_khr_int64_base_atomics";
  String CL_KHR_INT64_EXTENDED_ATOMICS = "cl_khr_int64_extended_atomics";
  String CL_KHR_3D_IMAGE_WRITES = "cl_khr_3d_image_writes";
  String CL_KHR_BYTE_ADDRESSABLE_SUPPORT = "cl_khr_byte_addressable_store";
  String CL_KHR_FP16 = "cl_khr_fp16";
  String CL_KHR_GL_SHARING = "cl_khr_gl_sharing";

  /** The OpenCL C source of the interface's kernels. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Source {
    String value();
  }

  /** The class-path resource that holds the OpenCL C source of the interface's kernels. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Resource {
    String value();
  }

  /** The method's body in OpenCL C, with its braces; the parameter list is generated. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface Kernel {
    String value();
  }

  /** A scalar argument, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface Arg {
    String value();
  }

  /** An array that is copied to the device, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface GlobalReadOnly {
    String value();
  }

  /** An array that is copied back from the device, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface GlobalWriteOnly {
    String value();
  }

  /** An array that is copied both ways, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface GlobalReadWrite {
    String value();
  }

  /** An array that gives the size of a group's local memory, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.PARAMETER, ElementType.FIELD})
  @interface Local {
    String value();
  }

  /** An array that is copied to constant memory, and its name in OpenCL C. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.PARAMETER, ElementType.FIELD})
  @interface Constant {
    String value();
  }

  /** Accepted for compatibility; it has no effect. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface Put {}

  /** Accepted for compatibility; it has no effect. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.PARAMETER)
  @interface Get {}

  // Every call of a kernel copies its arrays, so put, get, begin and end have nothing to do.

  T put(boolean[] array);

  T put(byte[] array);

  T put(char[] array);

  T put(short[] array);

  T put(int[] array);

  T put(float[] array);

  T put(double[] array);

  T get(boolean[] array);

  T get(byte[] array);

  T get(char[] array);

  T get(short[] array);

  T get(int[] array);

  T get(float[] array);

  T get(double[] array);

  T begin();

  T end();

  /** Frees the program. Calling a kernel afterwards throws {@link IllegalStateException}. */
  T dispose();

  /** The times of the last call of a kernel. */
  List<ProfileInfo> getProfileInfo();
}
