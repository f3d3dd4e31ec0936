// An array of the kernel's own class holds other objects than the kernel.
//
// RUN: %javac -g %s -d %t
// RUN: jvm2spirv -cp %t OwnClass::step --emit=interface | FileCheck %s

class OwnClass {
  float x;

  // CHECK: "field": "x"
  // CHECK: "kind": "column"
  static void step(int i, OwnClass[] particles) {
    particles[i].x += 1;
  }
}
