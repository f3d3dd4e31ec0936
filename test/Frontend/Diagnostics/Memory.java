// What needs a heap, or memory that the kernel cannot write.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Memory 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import org.jvm2spirv.FloatArray;

class Memory extends Kernel {
  record Node(int value, Node next) {}

  static class Holder {
    int[] data;
  }

  static class Cell {
    @Local int[] tile;
  }

  static Holder shared;
  int[] out;
  Holder holder, other;
  Cell[] cells;
  Runnable[] tasks;
  FloatArray[] resident;
  @Constant int[] table;
  @Local int[][] tile;

  void clear(@Local int[] values) {
    values[0] = 0;
  }

  public void run() {
    int id = getGlobalId();
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot store a new array in a field or an array of the host's
    holder.data = new int[4];
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot assign the static field Memory.shared in a kernel
    shared = other;
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot allocate this array: its length is neither a constant nor fixed for the launch
    int[] scratch = new int[out[id]];
    out[0] = scratch[id];
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot write to table: it is @Constant
    table[id] = 1;
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot replace an element of tile: the rows of a local array stay
    tile[0] = tile[1];
    // CHECK-DAG: error: @Local cannot work on this parameter: it is passed out, which is not @Local
    clear(out);
    // CHECK-DAG: error: @Local cannot work on the field Memory$Cell.tile: it is passed an array, which is not @Local
    new Cell().tile = new int[4];
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: @Local cannot work on the field Memory$Cell.tile: its object is one of many
    cells[id].tile[0] = 1;
    // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot use this resident array: it is reached through an array of objects
    resident[id].set(0, 1);
    Node list = null;
    for (int i = 0; i < id; i++) {
      // CHECK-DAG: Memory.java:[[@LINE+1]]: error: cannot allocate this Memory$Node: an unbounded number of them may be alive
      list = new Node(i, list);
    }
    for (; list != null; list = list.next()) {
      out[1] += list.value();
    }
  }
}
