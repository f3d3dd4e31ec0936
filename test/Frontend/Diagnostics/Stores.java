// Objects that exist only on the device stay there.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Stores 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import org.jvm2spirv.core.device.Atomics;

class Stores extends Kernel {
  Object[] objects;
  int[] counts;

  public void run() {
    // CHECK-DAG: Stores.java:[[@LINE+1]]: error: cannot store this Class where the host would see it
    objects[0] = Stores.class;
    // CHECK-DAG: Stores.java:[[@LINE+1]]: error: the operation of an atomic update is not a known constant
    Atomics.update(counts[1], counts, 0, 1);
  }
}
