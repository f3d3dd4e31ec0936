// Every reason is reported in one go, each at its line and with what to write instead.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Calls -o %t/out.spv 2> %t/errors
// RUN: FileCheck %s < %t/errors
// RUN: FileCheck %s --check-prefix=CHAIN < %t/errors
// RUN: not test -e %t/out.spv

import com.aparapi.Kernel;
import java.util.stream.IntStream;

class Calls extends Kernel {
  record Pair(int a, int b) {}

  int[] out;
  String name;

  int fibonacci(int n) {
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call Calls.fibonacci(int) here: the call is recursive
    return n < 2 ? n : fibonacci(n - 1) + 1;
  }

  native int clock();

  // CHECK-DAG: error: Calls.locked() is synchronized: a device has no monitors
  synchronized void locked() {}

  @OpenCLMapping(mapTo = "no_such")
  // CHECK-DAG: error: cannot map Calls.mapped(float) to the built-in no_such
  float mapped(float x) {
    return x;
  }

  int inner() {
    // CHAIN: Calls.java:[[@LINE+1]]: error: cannot call Math.random() in a kernel: its generator lives on the host
    return (int) Math.random();
  }

  int outer() {
    // CHAIN: Calls.java:[[@LINE+1]]
    return inner();
  }

  public void run() {
    int id = getGlobalId();
    // CHAIN: Calls.java:[[@LINE+2]]
    // CHAIN: help: derive random numbers from the work-item's id
    out[0] = outer();
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call Calls.clock() in a kernel: it is native
    out[1] = fibonacci(id) + clock() + (int) mapped(id);
    locked();
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call String.length() in a kernel: strings do not exist on a device
    out[2] = name.length();
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call new File(String) in a kernel: a device has no input or output
    new java.io.File("x");
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call Thread.yield() in a kernel: a device has no threads or locks
    Thread.yield();
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call System.nanoTime() in a kernel: it needs the JVM
    out[3] = (int) System.nanoTime();
    // CHECK-DAG: Calls.java:[[@LINE+1]]: error: cannot call IntStream.range(int, int) in a kernel: it needs the JVM
    IntStream.range(0, id);
    // CHECK-DAG: error: cannot call a record's toString() in a kernel
    new Pair(id, id).toString();
  }
}
