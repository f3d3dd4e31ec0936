// RUN: %javac %s -d %t
// DEFINE: %{compile} = jvm2spirv -cp %t -O2 --remarks --emit=llvm
// RUN: %{compile} Segments 2>&1 | FileCheck %s --check-prefix=TESTED --implicit-check-not=remains
// RUN: %{compile} Sparse | FileCheck %s --check-prefix=DEFERRED
// RUN: %{compile} Sparse --device=cpu | FileCheck %s --implicit-check-not=%%held
// RUN: %{compile} Scatter | FileCheck %s --implicit-check-not=%%held
// RUN: %{compile} Chase | FileCheck %s --implicit-check-not=%%held
// RUN: %{compile} Waits | FileCheck %s --implicit-check-not=.checked
// CHECK: define spir_kernel

import com.aparapi.Kernel;

abstract class Rows extends Kernel {
  int[] starts;
  int[] columns;
  int[] x;
  int[] y;

  abstract int step(int sum, int k);

  public void run() {
    int sum = 0;
    int end = starts[getGlobalId() + 1];
    for (int k = starts[getGlobalId()]; k < end; k++) {
      sum = step(sum, k);
    }
    y[getGlobalId()] = sum;
  }
}

// TESTED: .checked
class Segments extends Rows {
  int step(int sum, int k) {
    return sum + x[k];
  }
}

// The loop has no branch but its own, and a bad index reads element 0.
// DEFERRED:     %held = phi i1
// DEFERRED-NOT: br i1
// DEFERRED:     select i1 %{{.*}}, i{{32|64}} %{{.*}}, i{{32|64}} 0
// DEFERRED:     br i1 %{{.*}}, label %verdict
class Sparse extends Rows {
  int step(int sum, int k) {
    return sum + x[columns[k]];
  }
}

// Its stores cannot be made twice.
class Scatter extends Rows {
  int step(int sum, int k) {
    x[columns[k]]++;
    return sum;
  }
}

// An address comes from the iteration before.
class Chase extends Rows {
  int step(int sum, int k) {
    return x[sum + k];
  }
}

class Waits extends Rows {
  int step(int sum, int k) {
    localBarrier();
    return sum + x[k];
  }
}
