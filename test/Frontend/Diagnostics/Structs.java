// A struct's layout must be whole, and its class known.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Structs 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import org.jvm2spirv.Length;
import org.jvm2spirv.Position;
import org.jvm2spirv.StructArray;

class Structs extends Kernel {
  // CHECK-DAG: error: the field Structs$Negative.a has the position -1, which is negative
  record Negative(@Position(-1) int a) {}

  // CHECK-DAG: error: the field Structs$Gap.b has the position 2, but a lower one is missing
  record Gap(@Position(0) int a, @Position(2) int b) {}

  // CHECK-DAG: error: the field Structs$Twice.b has the position 0, which is a duplicate
  record Twice(@Position(0) int a, @Position(0) int b) {}

  // CHECK-DAG: error: the field Structs$Partial.b is missing its @Position
  record Partial(@Position(0) int a, int b) {}

  // CHECK-DAG: error: the field Structs$Scalar.a has @Length, but is not an array of primitives
  record Scalar(@Length(2) int a) {}

  // CHECK-DAG: error: the field Structs$Empty.a has a length outside 1 to
  record Empty(@Length(0) int[] a) {}

  StructArray<Negative> negative;
  StructArray<Gap> gap;
  StructArray<Twice> twice;
  StructArray<Partial> partial;
  StructArray<Scalar> scalar;
  StructArray<Empty> empty;

  public void run() {
    negative.get(0);
    gap.get(0);
    twice.get(0);
    partial.get(0);
    scalar.get(0);
    empty.get(0);
    // CHECK-DAG: error: the element class of this StructArray is not known
    (getGlobalId() == 0 ? gap : twice).get(0);
  }
}
