// RUN: %javac %s -d %t
// RUN: jvm2spirv -cp %t --remarks --emit=interface -o /dev/null Fills 2>&1 | FileCheck %s
// RUN: jvm2spirv -cp %t --remarks --emit=interface -o /dev/null MayFail 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAIL

import com.aparapi.Kernel;

class Fills extends Kernel {
  int[] in;
  int[] all;
  int[] pairs;
  int[] rows;
  int[] evens;
  int[] some;
  int[] updated;
  int width;

  public void run() {
    int i = getGlobalId();
    // CHECK-DAG: 'in' is copied to the device, in the part that the range touches
    int value = in[i];
    // CHECK-DAG: 'all' is copied back, in the part
    all[i] = value;
    // CHECK-DAG: 'pairs' is copied back, in the part
    pairs[2 * i] = value;
    pairs[2 * i + 1] = i;
    // CHECK-DAG: 'rows' is copied back, and to the device if the range leaves gaps
    rows[getGlobalId(1) * width + i] = value;
    // CHECK-DAG: 'evens' is copied to the device and back
    evens[2 * i] = value;
    // CHECK-DAG: 'some' is copied to the device and back
    if (value > 0) {
      some[i] = value;
    }
    // CHECK-DAG: 'updated' is copied to the device and back
    updated[i] += value;
  }
}

// A work-item that fails leaves its element as it was.
// FAIL-DAG: 'table' is copied to the device, whole
// FAIL-DAG: 'out' is copied to the device and back
class MayFail extends Kernel {
  int[] in;
  int[] table;
  int[] out;

  public void run() {
    out[getGlobalId()] = table[in[getGlobalId()]];
  }
}
