// RUN: %javac %s -d %t
// RUN: jvm2spirv -cp %t -O2 --emit=llvm Fixed | FileCheck %s --check-prefix=FIXED
// RUN: jvm2spirv -cp %t -O2 --emit=llvm Loaded | FileCheck %s --check-prefix=LOADED

import com.aparapi.Kernel;

// FIXED:     define {{.*}} @Fixed_run_fast(
// FIXED-NOT: {{cmpxchg|select}}
// FIXED:     udiv i32 %id, %n
// FIXED-NOT: {{cmpxchg|select}}
// FIXED:     define {{.*}} @Fixed_run(
class Fixed extends Kernel {
  int[] out;
  int n;

  public void run() {
    out[getGlobalId()] = getGlobalId() / n;
  }
}

// LOADED: define {{.*}} @Loaded_run_fast(
// LOADED: cmpxchg
// LOADED: define {{.*}} @Loaded_run(
class Loaded extends Kernel {
  int[] out;

  public void run() {
    out[getGlobalId()] = 1000 / out[getGlobalId()];
  }
}
