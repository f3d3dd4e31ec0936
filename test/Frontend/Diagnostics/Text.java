// Text exists only to be printed or thrown.
//
// RUN: %javac %s -d %t
// RUN: not jvm2spirv -cp %t Text 2>&1 | FileCheck %s

import com.aparapi.Kernel;
import java.io.PrintStream;
import java.util.Locale;

class Text extends Kernel {
  int[] out;
  String[] names;
  String name;
  Integer box;
  PrintStream log;

  public void run() {
    int id = getGlobalId();
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot store a string where the host would see it
    names[id] = "item " + id;
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot call String.valueOf(int) in a kernel
    String.valueOf(id);
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot call PrintStream.printf(Locale, String, Object[]) in a kernel
    System.out.printf(Locale.ROOT, "%d", id);
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot print to this stream in a kernel
    log.println(id);
    // CHECK-DAG: help: name System.out or System.err in the call
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot print this int[], or put it in an exception: it exists only on the device
    System.out.println(new int[1]);
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot print this Class in a kernel
    System.out.println(Text.class);
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot format an array of arguments that is not known
    System.out.printf("%d", new Object[out.length]);
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot compare a literal with a String from the host
    out[0] = name == "a" ? 1 : 0;
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot switch on a string in a kernel
    switch (name) {
      case "a" -> out[1] = 1;
      case String other -> out[1] = 2;
    }
    String line = "";
    for (int i = 0; i < id; i++) {
      line += i;
    }
    // CHECK-DAG: Text.java:[[@LINE+1]]: error: cannot build this text: it grows in a loop
    System.out.println(line);
  }
}
