// RUN: %javac %s -d %t
// DEFINE: %{remarks} = jvm2spirv -cp %t -O2 --remarks --emit=interface -o /dev/null
// RUN: %{remarks} Product 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{remarks} Life 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{remarks} Clamped 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{remarks} Strides 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{remarks} Tree 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %{remarks} Butterfly 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: remark: no check remains in a launch that passes one test on the host

// RUN: %{remarks} Indirect 2>&1 | FileCheck %s --check-prefix=INDIRECT
// RUN: %{remarks} Squares 2>&1 | FileCheck %s --check-prefix=SQUARES
// RUN: jvm2spirv -cp %t -O2 --emit=llvm Copy | FileCheck %s --check-prefix=COPY
// RUN: jvm2spirv -cp %t -O2 --emit=interface Interleaved | FileCheck %s --check-prefix=BITS
// RUN: jvm2spirv -cp %t -O2 --emit=interface Carries | FileCheck %s --check-prefix=CARRIES

import com.aparapi.Kernel;

abstract class Fields extends Kernel {
  int[] a;
  int[] b;
  int[] c;
  @Local int[] shared = new int[256];
  int n;
  int m;
}

// The general entry, which comes last, keeps the checks.
// COPY:     define {{.*}} @Copy_run_fast(
// COPY-NOT: cmpxchg
// COPY:     define {{.*}} @Copy_run(
// COPY:     cmpxchg
class Copy extends Fields {
  public void run() {
    c[getGlobalId()] = a[getGlobalId()];
  }
}

class Product extends Fields {
  public void run() {
    int id = getGlobalId();
    for (int k = 0; k < m; k++) {
      c[id] += a[id / n * m + k] * b[k * n + id % n];
    }
  }
}

class Life extends Fields {
  int from;

  public void run() {
    int id = getGlobalId();
    int x = id % n;
    int y = id / n;
    if (x != 0 && x != n - 1 && y != 0 && y != m - 1) {
      int i = from + id;
      c[id] = a[i - 1] + a[i + 1] + a[i - n - 1] + a[i - n] + a[i - n + 1];
      c[id] += a[i + n - 1] + a[i + n] + a[i + n + 1];
    }
  }
}

class Clamped extends Fields {
  public void run() {
    int i = getGlobalId();
    c[i] = a[min(max(i - m, 0), n - 1)] + b[a[i] & 255];
  }
}

class Strides extends Fields {
  public void run() {
    for (int i = getGlobalId(); i < n; i += getGlobalSize()) {
      c[i] = a[n - 1 - i];
    }
  }
}

class Tree extends Fields {
  public void run() {
    int me = getLocalId();
    for (int reach = getLocalSize() / 2; reach > 0; reach >>= 1) {
      if (me < reach) {
        shared[me] += shared[me + reach];
      }
      localBarrier();
    }
  }
}

class Butterfly extends Fields {
  public void run() {
    c[getGlobalId()] = a[getGlobalId() ^ m];
  }
}

// One way to meet the condition is a length that is a power of two.
// BITS: {{"sub",[[:space:]]+\[[[:space:]]+"argument",[[:space:]]+"shared_length"}}
class Interleaved extends Fields {
  public void run() {
    int me = getLocalId();
    for (int step = 1; step < getLocalSize(); step *= 2) {
      if (me % (2 * step) == 0) {
        shared[me] += shared[me + step];
      }
      localBarrier();
    }
  }
}

// CARRIES:     "shared_length"
// CARRIES-NOT: {{"sub",[[:space:]]+\[[[:space:]]+"argument",[[:space:]]+"shared_length"}}
class Carries extends Fields {
  public void run() {
    int me = getLocalId();
    for (int step = 1; step < getLocalSize(); step *= 2) {
      if (me % step == 0) {
        shared[me] += shared[me + step];
      }
      localBarrier();
    }
  }
}

class Indirect extends Fields {
  public void run() {
    int index = b[getGlobalId()];
    // INDIRECT:     HoistChecks.java:[[@LINE+2]]: remark: a check remains: its value comes from
    // INDIRECT-NOT: check remains
    int value = a[index];
    c[getGlobalId()] = value;
  }
}

class Squares extends Fields {
  public void run() {
    int place = getGlobalId();
    for (int k = 0; k < n; k++) {
      // SQUARES: HoistChecks.java:[[@LINE+1]]: remark: a check remains: the launch does not bound
      c[place] = k;
      place = place * place + k;
    }
  }
}
