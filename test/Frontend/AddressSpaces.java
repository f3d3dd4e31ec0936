// Both families of annotations, and the suffixes, mean the same.
//
// RUN: %javac %s -d %t
// RUN: jvm2spirv -cp %t AddressSpaces --emit=llvm-raw | FileCheck %s --implicit-check-not='addrspace(4)'
// RUN: jvm2spirv -cp %t AddressSpaces -O0 -o - | spirv-val -

import com.aparapi.Kernel;
import com.aparapi.opencl.OpenCL;

class AddressSpaces extends Kernel {
  @Local int[] a;
  @OpenCL.Local("b") int[] b;
  int[] c_$local$;
  @Constant int[] d;
  @OpenCL.Constant("e") int[] e;
  int[] f_$constant$;
  @PrivateMemorySpace(8) int[] g;
  int[] out;

  // One method serves every address space.
  int at(int[] values) {
    return values[getLocalId()];
  }

  public void run() {
    // CHECK: alloca [8 x i32]
    // CHECK: getelementptr inbounds i32, ptr addrspace(3) %a,
    // CHECK: getelementptr inbounds i32, ptr addrspace(3) %b,
    // CHECK: getelementptr inbounds i32, ptr addrspace(3) %c
    // CHECK: getelementptr inbounds i32, ptr addrspace(2) %d,
    // CHECK: getelementptr inbounds i32, ptr addrspace(2) %e,
    // CHECK: getelementptr inbounds i32, ptr addrspace(2) %f
    int sum = at(a) + at(b) + at(c_$local$) + at(d) + at(e) + at(f_$constant$) + at(g);
    // So may one variable.
    out[getGlobalId()] = sum + at(sum > 0 ? a : sum < -9 ? d : out);
  }
}
