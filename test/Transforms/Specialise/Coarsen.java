// RUN: %javac %s -d %t
// DEFINE: %{cpu} = jvm2spirv -cp %t --device=cpu --emit=llvm
// DEFINE: %{gpu} = jvm2spirv -cp %t --device=nvidia --emit=ptx
// RUN: %{cpu} Product | FileCheck %s --check-prefix=PRODUCT
// RUN: %{gpu} Product | FileCheck %s --check-prefix=PRODUCT-GPU
// RUN: %{cpu} Diverges | FileCheck %s --check-prefix=DIVERGES
// RUN: %{cpu} Triples | FileCheck %s --check-prefix=TRIPLES
// RUN: %{cpu} LooksUp | FileCheck %s --check-prefix=LOOKS-UP
// RUN: %{cpu} Shares | FileCheck %s --check-prefix=SHARES
// RUN: %{gpu} Shares | FileCheck %s --check-prefix=SHARES-GPU
// RUN: jvm2spirv -cp %t --device=cpu --emit=spirv-text Product | FileCheck %s --check-prefix=HINT
// Only the coarse entry says that it works on 16 floats.
// HINT:     OpExecutionMode %{{.*}} VecTypeHint 1048581
// HINT-NOT: VecTypeHint 1048581

// RUN: %{cpu} StoresFirst | FileCheck %s --implicit-check-not=_coarse
// RUN: %{cpu} StoresAside | FileCheck %s --implicit-check-not=_coarse
// RUN: %{cpu} SomeWait | FileCheck %s --implicit-check-not=_coarse
// RUN: %{cpu} TakesTickets | FileCheck %s --implicit-check-not=_coarse
// RUN: %{gpu} Diverges | FileCheck %s --implicit-check-not=_coarse
// RUN: %{gpu} Triples | FileCheck %s --implicit-check-not=_coarse
// RUN: %{cpu} -O2 Product | FileCheck %s --implicit-check-not=_coarse
// RUN: jvm2spirv -cp %t --emit=llvm Product | FileCheck %s --implicit-check-not=_coarse
// CHECK: _run_fast

import com.aparapi.Kernel;

abstract class Fields extends Kernel {
  float[] a;
  float[] b;
  float[] c;
  int[] counts;
  int n;

  float work(float x) {
    for (int k = 0; k < n; k++) {
      x = x * x + 0.25f;
    }
    return x;
  }
}

// Four rows share one load, and keep Java's rounding.
// PRODUCT:         define {{.*}} @Product_run_fast_coarse(
// PRODUCT:         load <16 x float>
// PRODUCT-NOT:     load <16 x float>
// PRODUCT-COUNT-4: fadd <16 x float>
// PRODUCT:         define {{.*}} @Product_run_fast(
// PRODUCT-GPU:          .entry Product_run_fast_coarse(
// PRODUCT-GPU-COUNT-12: ld.global.nc.v4.f32
// PRODUCT-GPU-COUNT-8:  st.global.v4.f32
// PRODUCT-GPU:          .entry Product_run_fast(
class Product extends Fields {
  public void run() {
    int x = getGlobalId(0);
    int y = getGlobalId(1);
    float sum = 0;
    for (int k = 0; k < n; k++) {
      sum += a[y * n + k] * b[k * n + x];
    }
    c[y * n + x] = sum;
  }
}

// DIVERGES: fcmp {{.*}} <16 x float>
class Diverges extends Fields {
  public void run() {
    float x = a[getGlobalId()];
    while (x < 100) {
      x = x * x + 0.3f;
    }
    c[getGlobalId()] = x;
  }
}

// The last load starts at element 30, and so ends with the last lane's.
// TRIPLES:      getelementptr {{.*}} i64 120
// TRIPLES-NEXT: load <16 x float>
class Triples extends Fields {
  public void run() {
    c[getGlobalId()] = work(a[3 * getGlobalId()]);
  }
}

// The failure record names the work-item, and not its thread.
// LOOKS-UP:     define {{.*}} @LooksUp_run_fast_coarse(
// LOOKS-UP-DAG: icmp {{.*}} <16 x i32>
// LOOKS-UP-DAG: %[[ID:[0-9]+]] = or disjoint i32 %{{.*}}, %number
// LOOKS-UP-DAG: store i32 %[[ID]]
class LooksUp extends Fields {
  public void run() {
    c[getGlobalId()] = work(a[counts[getGlobalId()]]);
  }
}

// SHARES:      store <16 x float> %{{.*}}, ptr addrspace(3)
// SHARES-NEXT: call void @j2s.barrier
// SHARES-GPU:  st.shared.v4.f32
class Shares extends Fields {
  @Local float[] tile = new float[256];

  public void run() {
    float own = a[getGlobalId()];
    tile[getLocalId()] = own;
    localBarrier();
    float sum = 0;
    for (int k = 0; k < getLocalSize(); k++) {
      sum += tile[k] * own;
    }
    c[getGlobalId()] = sum;
  }
}

// Were the check to fail, the lanes could not start again.
class StoresFirst extends Fields {
  public void run() {
    b[getGlobalId()]++;
    c[getGlobalId()] = work(a[counts[getGlobalId()]]);
  }
}

class StoresAside extends Fields {
  public void run() {
    int i = getGlobalId();
    if (counts[i] % 2 == 0) {
      b[i] = work(b[i]);
    } else {
      c[i] = work(a[counts[i]]);
    }
  }
}

class SomeWait extends Fields {
  public void run() {
    if (counts[getGlobalId()] > 0) {
      localBarrier();
    }
    c[getGlobalId()] = work(a[getGlobalId()]);
  }
}

class TakesTickets extends Fields {
  public void run() {
    c[getGlobalId()] = work(atomicAdd(counts, 0, 1));
  }
}
