package org.jvm2spirv.core;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jvm2spirv.core.device.Intrinsics;

/** A kernel with no API around it, which runs both on a device and, as its oracle, on the JVM. */
abstract class PlainKernel {
  /** The work of one item. */
  abstract void item(int i);

  final void run() {
    item(Intrinsics.globalId(0));
  }

  final LaunchProfile launch(Launcher launcher, int items) {
    return launcher.run(this, Launch.of(Devices.best(), WorkRange.of(items)));
  }

  final void runOnJvm(int items) {
    for (int i = 0; i < items; i++) {
      item(i);
    }
  }

  /**
   * Runs one new kernel on the device and another on the JVM, and then again after each of the
   * changes, and compares all that they reach each time. Returns the device's.
   */
  @SafeVarargs
  static <K extends PlainKernel> K agree(int items, Supplier<K> maker, Consumer<K>... changes) {
    K actual = maker.get();
    K expected = maker.get();
    Launcher launcher = new Launcher();
    for (int round = 0; round <= changes.length; round++) {
      if (round > 0) {
        changes[round - 1].accept(actual);
        changes[round - 1].accept(expected);
      }
      actual.launch(launcher, items);
      expected.runOnJvm(items);
      SameGraph.check("round " + round, expected, actual);
    }
    launcher.dispose();
    return actual;
  }
}
