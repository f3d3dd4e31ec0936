package org.jvm2spirv.core.binding;

import java.util.List;
import java.util.function.IntPredicate;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.Launch;
import org.jvm2spirv.core.LaunchFailedException;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.jni.DriverException;
import org.jvm2spirv.core.jni.NativeException;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.tables.RaggedLayout;
import org.jvm2spirv.core.variants.Argument;
import org.jvm2spirv.core.variants.Argument.Kind;
import org.jvm2spirv.core.variants.Variant;

/**
 * Launches one variant, binding its arguments from its interface alone. For one thread at a time.
 */
public final class Binding {
  private final Variant variant;
  private final List<Argument> arguments;
  private final BoundObjects objects;

  /** The integers that were passed, which the size of a pool may depend on. */
  private final long[] values;

  private final Cell[] cells;
  private NativeLaunch launch;
  private long marshalNanos;

  Binding(Variant variant) {
    this.variant = variant;
    arguments = variant.arguments();
    objects = new BoundObjects(variant);
    values = new long[arguments.size()];
    cells = new Cell[arguments.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = arguments.get(i).kind() == Kind.CELL ? new Cell(arguments.get(i).type()) : null;
    }
  }

  /** The variant. */
  public Variant variant() {
    return variant;
  }

  /** The time that the last launch spent gathering and scattering. */
  public long marshalNanos() {
    return marshalNanos;
  }

  /** Lets go of the kernel object that was taken. */
  public void release() {
    objects.release();
    if (launch != null) {
      launch.clear();
    }
  }

  BoundObjects objects() {
    return objects;
  }

  /**
   * Runs the kernel object that was taken, and throws its exception if it has one.
   *
   * @param explicit null unless the arrays stay on the device
   * @param nextPass hears of each pass before it starts, and may stop those after the first
   */
  public Outcome run(
      Launch request, ExplicitTransfers explicit, IntPredicate nextPass, boolean timed) {
    if (launch == null) {
      launch = new NativeLaunch(variant.program());
    }
    configure(request);
    launch.passes(request.passes(), request.passes() > 1 ? nextPass : null).timed(timed);
    marshalNanos = 0;
    Marshaller marshaller = objects.marshaller();
    boolean succeeded = false;
    try {
      Outcome outcome = bindAndRun(request, marshaller, explicit, nextPass);
      writeBack(marshaller, explicit);
      succeeded = outcome.failure() == null;
      if (outcome.failure() != null || outcome.output() != null || outcome.outputLost()) {
        variant.sites().report(outcome, request.range().dimensions(), objects);
      }
      return outcome;
    } finally {
      if (marshaller != null) {
        marshaller.finish(succeeded);
      }
    }
  }

  private void configure(Launch request) {
    WorkRange range = request.range();
    launch.range(range.dimensions(), range.sizeX(), range.sizeY(), range.sizeZ());
    if (request.groupsAreHint() && !variant.observesGroup()) {
      launch.groups(0, 0, 0);
    } else {
      launch.groups(range.groupX(), range.groupY(), range.groupZ());
    }
    launch.copy(!request.inPlace());
  }

  private Outcome bindAndRun(
      Launch request, Marshaller marshaller, ExplicitTransfers explicit, IntPredicate nextPass) {
    try {
      if (explicit != null) {
        explicit.follow(marshaller);
      }
      for (int i = 0; i < values.length; i++) {
        bind(i, arguments.get(i), explicit);
      }
      if (marshaller != null) {
        long start = System.nanoTime();
        bindPools(request, marshaller);
        marshaller.gather(launch);
        marshalNanos += System.nanoTime() - start;
      }
      nextPass.test(0);
      return launch.run();
    } catch (NativeException e) {
      if (e instanceof DriverException fault && !fault.isIntact()) {
        throw new LaunchFailedException(e.getMessage(), e);
      }
      throw new KernelRefusedException(e.getMessage(), e);
    }
  }

  /** Sets an argument, unless the marshaller or the runtime does. */
  private void bind(int index, Argument argument, ExplicitTransfers explicit) {
    Kind kind = argument.kind();
    int step = argument.step();
    if (kind == Kind.SCALAR) {
      setValue(index, objects.wordOf(argument));
    } else if (kind == Kind.LENGTH) {
      setValue(index, objects.length(step, argument.dimension()));
    } else if (kind == Kind.ARRAY) {
      bindArray(index, argument, explicit);
    } else if (kind == Kind.MEMORY) {
      launch.setResident(index, (Memory) objects.atStep(step), argument.writes());
    } else if (kind == Kind.CELL) {
      launch.setArray(index, cells[index].fill(objects.wordOf(argument)));
    } else if (kind == Kind.ROW) {
      setValue(index, objects.handleAt(step));
    } else if (kind == Kind.LAYOUT) {
      launch.setArray(index, new RaggedLayout(objects.atStep(step)).ints());
    }
  }

  private void setValue(int index, long word) {
    values[index] = word;
    launch.setValue(index, word);
  }

  private void bindArray(int index, Argument argument, ExplicitTransfers explicit) {
    Object array = objects.atStep(argument.step());
    if (argument.local()) {
      launch.setLocal(index, objects.localElements(argument.step()) * argument.type().bytes());
    } else if (!(array instanceof Object[])) {
      if (explicit == null) {
        launch.setArray(index, array);
      } else {
        launch.setResident(index, explicit.resident(array, argument.writes()), argument.writes());
      }
    }
  }

  private void bindPools(Launch request, Marshaller marshaller) {
    for (int i = 0; i < values.length; i++) {
      Argument argument = arguments.get(i);
      if (argument.kind() == Kind.POOL) {
        launch.setArray(i, marshaller.resetPool(argument.table(), newObjects(request, argument)));
      }
    }
  }

  /** How many objects the launch makes from a pool, as far as the compiler could tell. */
  private long newObjects(Launch request, Argument pool) {
    WorkRange range = request.range();
    long each;
    try {
      each =
          new LaunchExpression(range, request.device().maxGroupSize(), this::valueNamed)
              .evaluate(pool.size());
    } catch (ArithmeticException e) {
      each = 1;
    }
    // The conversion saturates.
    return (long) (Math.max(0.0, each) * range.items() * request.passes());
  }

  private long valueNamed(String name) {
    for (int i = 0; i < values.length; i++) {
      if (arguments.get(i).name().equals(name) && arguments.get(i).kind() != Kind.SUPPLIED) {
        return values[i];
      }
    }
    throw new ArithmeticException(name + " is not known before the launch");
  }

  private void writeBack(Marshaller marshaller, ExplicitTransfers explicit) {
    try {
      if (marshaller != null) {
        long start = System.nanoTime();
        marshaller.scatter();
        marshalNanos += System.nanoTime() - start;
      }
      for (int i = 0; i < cells.length; i++) {
        if (cells[i] != null && cells[i].hasChanged()) {
          Argument cell = arguments.get(i);
          cell.field().setWord(objects.atStep(cell.step()), cells[i].word());
        }
      }
      if (explicit != null) {
        explicit.finish();
      }
    } catch (NativeException e) {
      throw new LaunchFailedException(
          "the kernel ran, but only some of its results came back: " + e.getMessage(), e);
    }
  }
}
