// An annotation that cannot work is an error, even where the kernel does not use it.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Annotations 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import com.aparapi.opencl.OpenCL;

// CHECK-DAG: error: @Local cannot work on the class Annotations: it is not an array
@Kernel.Local
class Annotations extends Kernel {
  // CHECK-DAG: error: @Local cannot work on the field Annotations.scalar: it is not an array
  @Local int scalar;
  // CHECK-DAG: error: @Constant cannot work on the field Annotations.objects: its elements are objects
  @Constant Object[] objects;
  // CHECK-DAG: error: @Local cannot work on the field Annotations.both: it is also @Constant
  @Local @Constant int[] both;

  // CHECK-DAG: error: @PrivateMemorySpace cannot work on the field Annotations.grid: it has more than one dimension
  @PrivateMemorySpace(4)
  int[][] grid;

  // CHECK-DAG: error: @PrivateMemorySpace cannot work on the field Annotations.empty: its size is not positive
  @PrivateMemorySpace(0)
  int[] empty;

  // CHECK-DAG: error: @Local cannot work on parameter 1 of Annotations.take(int): it is not an array
  void take(@OpenCL.Local("value") int value) {}

  // CHECK-DAG: error: @Local cannot work on the method Annotations.run(): it is not an array
  @Local
  public void run() {}
}
