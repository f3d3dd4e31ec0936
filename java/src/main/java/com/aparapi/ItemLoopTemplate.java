package com.aparapi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jvm2spirv.core.threads.WorkItem;

/**
 * The loop of which {@link ItemLoops} defines a hidden copy for each kernel class. The JIT compiler
 * then sees one kernel in each, and inlines it.
 */
final class ItemLoopTemplate implements ItemLoop {
  private static final MethodHandle RESET = ItemLoops.resetOf(MethodHandles.lookup());

  @Override
  public void runRow(KernelCopy copy) {
    Kernel kernel = copy.kernel;
    Kernel pristine = copy.pristine;
    MethodHandle entry = copy.entry;
    // By the path that getGlobalId takes, so that the JIT compiler sees that it reads x.
    WorkItem item = kernel.state.copy.item;
    try {
      for (int x = item.globalId(0); x < item.rowEnd(); x++) {
        item.moveTo(x);
        RESET.invokeExact(kernel, pristine);
        if (entry == null) {
          kernel.run();
        } else {
          entry.invokeExact(kernel);
        }
      }
    } catch (Throwable thrown) {
      ItemLoopTemplate.<RuntimeException>rethrow(thrown);
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
