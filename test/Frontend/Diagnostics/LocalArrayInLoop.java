// One call gives one local array, however often it runs.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t LocalArrayInLoop::kept -o %t/out.spv 2>&1 | FileCheck %s
// RUN: jvm2spirv -cp %t LocalArrayInLoop::dropped -o %t/out.spv

import org.jvm2spirv.WorkItem;

class LocalArrayInLoop {
  static void kept(int[] out, WorkItem item) {
    int[] before = null;
    for (int i = 0; i < out.length; i++) {
      // CHECK: LocalArrayInLoop.java:[[@LINE+1]]: error: cannot make this local array in a loop that keeps an earlier one
      int[] now = item.localInts(4);
      now[item.localId()] = i;
      item.barrier();
      out[i] = before == null ? 0 : before[0];
      before = now;
    }
  }

  static void dropped(int[] out, WorkItem item) {
    for (int i = 0; i < out.length; i++) {
      int[] now = item.localInts(4);
      now[item.localId()] = i;
      item.barrier();
      out[i] = now[0];
      item.barrier();
    }
  }
}
