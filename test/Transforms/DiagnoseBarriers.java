// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t FirstOnly 2>&1 | FileCheck %s --check-prefix=FIRST
// RUN: not jvm2spirv -cp %t HalfReturns 2>&1 | FileCheck %s --check-prefix=HALF
// RUN: not jvm2spirv -cp %t CountsToId 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: jvm2spirv -cp %t MayBeWhole -o %t/whole.spv
// RUN: jvm2spirv -cp %t EachSideWaits -o %t/sides.spv
// RUN: jvm2spirv -cp %t OthersThrow -o %t/throw.spv

import com.aparapi.Kernel;

class FirstOnly extends Kernel {
  public void run() {
    if (getLocalId() == 0) {
      // FIRST: DiagnoseBarriers.java:[[@LINE+2]]: error: only part of a group reaches this barrier
      // FIRST: help: move the barrier out of the condition
      localBarrier();
    }
    localBarrier();
  }
}

class HalfReturns extends Kernel {
  public void run() {
    if (getLocalId() >= getLocalSize() / 2) {
      return;
    }
    // HALF: DiagnoseBarriers.java:[[@LINE+1]]: error: only part of a group
    globalBarrier();
  }
}

class CountsToId extends Kernel {
  public void run() {
    for (int i = 0; i < getGlobalId() % 4; i++) {
      // COUNT: DiagnoseBarriers.java:[[@LINE+1]]: error: only part of a group
      localBarrier();
    }
  }
}

// In a group of up to 32, all reach it.
class MayBeWhole extends Kernel {
  public void run() {
    if (getLocalId() < 32) {
      localBarrier();
    }
  }
}

class EachSideWaits extends Kernel {
  int[] out;

  public void run() {
    if (getLocalId() == 0) {
      out[0] = 1;
      globalBarrier();
    } else {
      globalBarrier();
      out[getLocalId()] = out[0];
    }
  }
}

class OthersThrow extends Kernel {
  public void run() {
    if (getLocalId() != 0) {
      throw new IllegalStateException();
    }
    localBarrier();
  }
}
