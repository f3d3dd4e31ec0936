package com.aparapi;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.threads.ItemBody;
import org.jvm2spirv.core.threads.WorkItem;

/**
 * The clone of a kernel that one Java thread runs. As on a device, it has its group's local arrays
 * and its own private ones, and each work-item starts from the fields as they were at the launch.
 */
final class KernelCopy implements ItemBody {
  private static final ThreadLocal<KernelCopy> RUNNING = new ThreadLocal<>();

  final WorkItem item;
  final Range range;
  final int[] localSizes;
  final int pass;
  final Kernel kernel;

  /** The fields of {@link #kernel} before any work-item has written them. */
  final Kernel pristine;

  /** Null for {@code run()}. */
  final MethodHandle entry;

  private final ItemLoop loop;

  /** With {@code sharesLocals} it has the original's local arrays, and groups must take turns. */
  KernelCopy(
      Execution execution, int pass, MethodHandle entry, WorkItem item, boolean sharesLocals) {
    WorkRange items = execution.items();
    this.item = item;
    this.pass = pass;
    this.entry = entry;
    range = execution.range();
    localSizes = new int[] {items.groupX(), items.groupY(), items.groupZ()};
    kernel = execution.kernel().clone();
    kernel.runner = execution.kernel().runner;
    kernel.state.copy = this;
    KernelFields fields = KernelFields.of(kernel.getClass());
    for (Field field : fields.locals) {
      Object declared = KernelFields.read(field, execution.kernel());
      if (declared != null && !sharesLocals) {
        KernelFields.write(field, kernel, item.local(declared, () -> deepCopy(declared)));
      }
    }
    for (KernelFields.PrivateArray array : fields.privates) {
      Object declared = KernelFields.read(array.field(), execution.kernel());
      if (declared != null) {
        Class<?> element = array.field().getType().getComponentType();
        KernelFields.write(
            array.field(), kernel, Array.newInstance(element, Array.getLength(declared)));
      }
    }
    pristine = kernel.shallowCopy();
    loop = ItemLoops.of(kernel.getClass());
  }

  /** The copy that the calling thread is running, or null. */
  static KernelCopy onThisThread() {
    return RUNNING.get();
  }

  static void checkPrivateArrays(Kernel kernel) {
    for (KernelFields.PrivateArray array : KernelFields.of(kernel.getClass()).privates) {
      Object declared = KernelFields.read(array.field(), kernel);
      if (declared != null && Array.getLength(declared) > array.length()) {
        throw new IllegalStateException(
            "the private array "
                + array.field().getName()
                + " has "
                + Array.getLength(declared)
                + " elements, over its declared size of "
                + array.length());
      }
    }
  }

  @Override
  public void run() {
    runRow(item);
  }

  @Override
  public void runRow(WorkItem row) {
    KernelCopy outer = RUNNING.get();
    RUNNING.set(this);
    try {
      loop.runRow(this);
    } finally {
      RUNNING.set(outer);
    }
  }

  void barrier() {
    for (int dimension = 0; dimension < localSizes.length; dimension++) {
      if (item.localSize(dimension) != localSizes[dimension]) {
        throw new IllegalStateException(
            "on Java threads, only the class of the kernel being executed may call a barrier");
      }
    }
    item.barrier();
  }

  private static Object deepCopy(Object array) {
    int length = Array.getLength(array);
    Class<?> element = array.getClass().getComponentType();
    Object copy = Array.newInstance(element, length);
    System.arraycopy(array, 0, copy, 0, length);
    if (copy instanceof Object[] rows) {
      for (int i = 0; i < length; i++) {
        if (element == AtomicInteger.class) {
          rows[i] = new AtomicInteger(rows[i] == null ? 0 : ((AtomicInteger) rows[i]).get());
        } else if (element.isArray() && rows[i] != null) {
          rows[i] = deepCopy(rows[i]);
        }
      }
    }
    return copy;
  }
}
