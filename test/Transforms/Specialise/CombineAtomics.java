// RUN: %javac %s -d %t
// DEFINE: %{cpu} = jvm2spirv -cp %t --device=cpu --emit=llvm
// RUN: %{cpu} Histogram | FileCheck %s --check-prefix=CPU
// RUN: jvm2spirv -cp %t --emit=ptx Histogram | FileCheck %s --check-prefix=GPU

// RUN: %{cpu} UsesResult | FileCheck %s --implicit-check-not=tally
// RUN: %{cpu} Reads | FileCheck %s --implicit-check-not=tally
// RUN: %{cpu} Mixes | FileCheck %s --implicit-check-not=tally
// RUN: %{cpu} SeesGroup | FileCheck %s --implicit-check-not=tally
// RUN: jvm2spirv -cp %t --emit=llvm Histogram | FileCheck %s --implicit-check-not=tally
// CHECK: atomicrmw add

import com.aparapi.Kernel;
import java.util.concurrent.atomic.AtomicInteger;

abstract class Fields extends Kernel {
  int[] values;
  int[] bins;
  AtomicInteger total;
}

// CPU: %tally = alloca [1024 x i32]
// GPU:     .shared {{.*}} tally[16384]
// GPU-DAG: atom.shared.add
// GPU-DAG: atom.global.add
// GPU-DAG: bar.sync
class Histogram extends Fields {
  public void run() {
    atomicAdd(bins, values[getGlobalId()], 1);
  }
}

class UsesResult extends Fields {
  public void run() {
    values[getGlobalId()] = atomicAdd(bins, 0, 1);
  }
}

class Reads extends Fields {
  public void run() {
    atomicAdd(bins, values[getGlobalId()], bins[0]);
  }
}

class Mixes extends Fields {
  public void run() {
    atomicAdd(total, 1);
    atomicMax(total, values[getGlobalId()]);
  }
}

class SeesGroup extends Fields {
  public void run() {
    atomicAdd(bins, getLocalId(), 1);
  }
}
