// A call of the host's side of the API is refused by its own name, and not by what is inside it.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t HostOnly -o %t/out.spv 2> %t/errors
// RUN: FileCheck %s < %t/errors
// RUN: FileCheck %s --check-prefix=INSIDE < %t/errors

// INSIDE-NOT: {{inside it|synchronized|it is native}}

import com.aparapi.Kernel;
import java.nio.IntBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.IntArray;

class HostOnly extends Kernel {
  int[] out;
  Accelerator gpu;
  IntArray resident;
  AtomicIntegerArray counts;
  AtomicBoolean found;

  public void run() {
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call Kernel.execute(int) in a kernel: only the host can launch
    execute(1);
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call Kernel.cancelMultiPass() in a kernel: the state of an execution lives on the host
    cancelMultiPass();
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call Kernel.getCurrentPass() in a kernel: the state of an execution lives on the host
    out[1] = getCurrentPass();
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call Accelerator.range(int) in a kernel: only the host can launch
    gpu.range(1);
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call IntArray.values() in a kernel: only the host can launch
    resident.values();
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call PrimitiveArray.copyTo(Object) in a kernel: only the host can launch
    resident.copyTo(out);
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call IntBuffer.wrap(int[]) in a kernel: a buffer lives on the host
    out[0] = IntBuffer.wrap(out).get(0);
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call AtomicIntegerArray.incrementAndGet(int) in a kernel: a device does not have this atomic class
    counts.incrementAndGet(0);
    // CHECK-DAG: HostOnly.java:[[@LINE+1]]: error: cannot call AtomicBoolean.getAndSet(boolean) in a kernel: a device can only get and set
    found.getAndSet(true);
  }
}
