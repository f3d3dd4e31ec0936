package org.jvm2spirv.differential;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Collects what one thread, and the threads that it starts, print to {@code System.out}. Other
 * threads print as before, so several kernels can be checked at once.
 */
public final class Printed {
  private static final ThreadLocal<ByteArrayOutputStream> SINK = new InheritableThreadLocal<>();
  private static PrintStream dispatcher;

  private Printed() {}

  /** Runs the action and returns what it printed. */
  public static String by(Runnable action) {
    install();
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    SINK.set(sink);
    try {
      action.run();
    } finally {
      SINK.remove();
    }
    return sink.toString(StandardCharsets.UTF_8);
  }

  private static synchronized void install() {
    PrintStream console = System.out;
    if (console == dispatcher) {
      return;
    }
    OutputStream router =
        new OutputStream() {
          @Override
          public void write(int b) {
            ByteArrayOutputStream sink = SINK.get();
            if (sink == null) {
              console.write(b);
            } else {
              sink.write(b);
            }
          }
        };
    dispatcher = new PrintStream(router, true, StandardCharsets.UTF_8);
    System.setOut(dispatcher);
  }
}
