// RUN: %javac %s -d %t
// RUN: jvm2spirv -cp %t Features -o %t/all.spv
// RUN: not jvm2spirv -cp %t Features --no-doubles --no-long-atomics 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import org.jvm2spirv.Atomic;

class Features extends Kernel {
  double[] values;
  long[] total;

  public void run() {
    // CHECK: Features.java:[[@LINE+1]]: error: cannot use double: this device has no doubles
    values[getGlobalId()] *= 3;
    // CHECK: Features.java:[[@LINE+1]]: error: cannot update a long or double atomically
    Atomic.add(total, 0, 1);
  }
}
