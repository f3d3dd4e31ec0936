// The entry method, and the classes that the command cannot know.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Abstract 2>&1 | FileCheck %s --check-prefix=ABSTRACT
// RUN: not jvm2spirv -cp %t Entries::none 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not jvm2spirv -cp %t Entries::twice 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not jvm2spirv -cp %t Entries 2>&1 | FileCheck %s --check-prefix=UNBOUND
// RUN: not jvm2spirv -cp %t Entries --bind task=Entries 2>&1 | FileCheck %s --check-prefix=MISBOUND
// RUN: not jvm2spirv -cp %t Entries::assign 2>&1 | FileCheck %s --check-prefix=ASSIGN

// ABSTRACT: error: Abstract.run() is abstract
abstract class Abstract extends com.aparapi.Kernel {}

// NONE: error: Entries has no method none
class Entries {
  // UNBOUND: error: the exact class of task is not known, since java.lang.Runnable is abstract: name it with --bind task=CLASS
  // MISBOUND: error: task cannot hold a Entries
  Runnable task;
  int[] a, b;

  // TWICE: error: Entries.twice is overloaded: add a descriptor, as in twice(I)V
  static void twice(int x) {}

  static void twice(float x) {}

  void assign() {
    // ASSIGN: Entries.java:[[@LINE+1]]: error: cannot assign the field a in a kernel: it holds a reference
    a = b;
  }

  public void run() {
    task.run();
  }
}
