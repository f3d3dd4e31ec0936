package org.jvm2spirv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jvm2spirv.algorithms.Machine;
import org.jvm2spirv.algorithms.Sequence;
import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Devices;
import org.jvm2spirv.core.Fallback;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.WorkRange;

/**
 * A device that runs lambdas. Any number of threads may use one at once.
 *
 * <p>A lambda may capture arrays, scalars, objects and other lambdas. Plain arrays and objects are
 * copied in and out around each launch, as far as it reads and writes them; a {@link ResidentArray}
 * stays on the device. A launch throws what its lambda throws.
 *
 * <p>A lambda that the device cannot run is run on Java threads, with a warning that says why.
 * {@code -Djvm2spirv.fallback=never} makes that an exception.
 */
public final class Accelerator implements AutoCloseable {
  private final List<Consumer<? super Profile>> listeners = new CopyOnWriteArrayList<>();
  private final Engine threads = new Engine.Threads(listeners);
  private final Engine engine;
  private final LaunchQueue ownQueue = new LaunchQueue();

  // Both are weak, so that what the user forgets is collected, and guarded by this.
  private final Set<LaunchQueue> queues = Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<Memory> memories = Collections.newSetFromMap(new WeakHashMap<>());

  private volatile boolean closed;

  private Accelerator(ComputeDevice device) {
    engine = device == null ? threads : new Engine.OpenCl(device, listeners);
    queues.add(ownQueue);
  }

  /**
   * The best device, or the one that {@code -Djvm2spirv.device} names. Where there is none it falls
   * back to {@link #threads()}.
   */
  public static Accelerator best() {
    try {
      return new Accelerator(Devices.best());
    } catch (KernelRefusedException refusal) {
      Fallback.permit(Accelerator.class, refusal);
      return threads();
    }
  }

  /** One for each usable OpenCL device that {@code -Djvm2spirv.device} allows, the best first. */
  public static List<Accelerator> all() {
    return Devices.ranked().stream().map(Accelerator::new).toList();
  }

  /** Java threads, on which a debugger can step through a lambda. */
  public static Accelerator threads() {
    return new Accelerator(null);
  }

  /** The device's name. */
  public String name() {
    return engine.name();
  }

  /** Whether the device is an OpenCL one, rather than Java threads. */
  public boolean isOpenCl() {
    return engine != threads;
  }

  /**
   * The ints from 0 to {@code size - 1}, in place of {@code IntStream.range(0, size).parallel()}.
   */
  public IntRange range(int size) {
    return new IntRange(this, WorkRange.of(size));
  }

  /** The longs from 0 to {@code size - 1}, such as the indices of a resident array. */
  public LongValues range(long size) {
    return new LongValues(
        this, Sequence.indices(ResidentArray.checkLength(size)), LongValues.class);
  }

  /** The cells of a rectangle. */
  public Range2D range(int height, int width) {
    return new Range2D(this, height, width);
  }

  /** The cells of a box. */
  public Range3D range(int depth, int height, int width) {
    return new Range3D(this, depth, height, width);
  }

  /** Runs a kernel that has groups, local arrays and barriers, and waits. */
  public Profile launch(Grid grid, GroupKernel kernel) {
    return run(new Task.Groups(kernel), grid.range());
  }

  /** Starts {@link #launch} on the accelerator's own {@link LaunchQueue}. */
  public CompletableFuture<Profile> launchAsync(Grid grid, GroupKernel kernel) {
    return runAsync(new Task.Groups(kernel), grid.range());
  }

  /** The queue of the methods whose names end in {@code Async}. */
  public LaunchQueue queue() {
    return ownQueue;
  }

  /** A further queue, whose work overlaps with that of the others. */
  public synchronized LaunchQueue newQueue() {
    requireOpen();
    LaunchQueue queue = new LaunchQueue();
    queues.add(queue);
    return queue;
  }

  /**
   * Tells the listener the profile of each launch from now on, on the thread that made the launch.
   * A reduction, scan or sort makes several.
   */
  public void onLaunch(Consumer<? super Profile> listener) {
    listeners.add(Objects.requireNonNull(listener));
  }

  /** A new resident array, full of false. */
  public BooleanArray booleans(long length) {
    return new BooleanArray(this, allocate(length, Byte.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public ByteArray bytes(long length) {
    return new ByteArray(this, allocate(length, Byte.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public CharArray chars(long length) {
    return new CharArray(this, allocate(length, Character.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public ShortArray shorts(long length) {
    return new ShortArray(this, allocate(length, Short.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public IntArray ints(long length) {
    return new IntArray(this, allocate(length, Integer.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public LongArray longs(long length) {
    return new LongArray(this, allocate(length, Long.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public FloatArray floats(long length) {
    return new FloatArray(this, allocate(length, Float.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public DoubleArray doubles(long length) {
    return new DoubleArray(this, allocate(length, Double.BYTES), 0, length, false);
  }

  /** A new resident array, full of zeros. */
  public HalfArray halves(long length) {
    return new HalfArray(this, allocate(length, Short.BYTES), 0, length, false);
  }

  /** As {@link StructArray#allocate}, but closed with this accelerator. */
  public <T> StructArray<T> structs(Class<T> type, long length) {
    return adopt(StructArray.allocate(type, length));
  }

  /** A resident copy of the array. */
  public BooleanArray copyOf(boolean[] array) {
    return booleans(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public ByteArray copyOf(byte[] array) {
    return bytes(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public CharArray copyOf(char[] array) {
    return chars(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public ShortArray copyOf(short[] array) {
    return shorts(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public IntArray copyOf(int[] array) {
    return ints(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public LongArray copyOf(long[] array) {
    return longs(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public FloatArray copyOf(float[] array) {
    return floats(array.length).copyFrom(array);
  }

  /** A resident copy of the array. */
  public DoubleArray copyOf(double[] array) {
    return doubles(array.length).copyFrom(array);
  }

  /** As {@link StructArray#copyOf}, but closed with this accelerator. */
  public <T> StructArray<T> copyOf(T[] array) {
    return adopt(StructArray.copyOf(array));
  }

  /** A resident copy of the array, rounded to half floats. */
  public HalfArray halvesOf(float[] array) {
    short[] bits = new short[array.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = HalfArray.toBits(array[i]);
    }
    return halves(bits.length).copyFrom(bits);
  }

  /** Waits for the work in its queues, and frees the arrays that it made. */
  @Override
  public void close() {
    for (LaunchQueue queue : snapshot(queues)) {
      queue.close();
    }
    closed = true;
    for (Memory memory : snapshot(memories)) {
      memory.close();
    }
    engine.release();
  }

  @Override
  public String toString() {
    return name();
  }

  Profile run(Task task, WorkRange range) {
    Class<?> author = task.action().getClass();
    requireOpen();
    try {
      return engine.run(task, range, author);
    } catch (KernelRefusedException refusal) {
      return fallBack(author, refusal).run(task, range, author);
    }
  }

  CompletableFuture<Profile> runAsync(Task task, WorkRange range) {
    return ownQueue.call(() -> run(task, range));
  }

  /**
   * Runs an algorithm. If a launch is refused it starts over on Java threads, so it must be fit to
   * do that before any launch that can be.
   *
   * @param lambda the user's lambda, or a class to name where there is none
   */
  <R> R perform(Object lambda, Function<Machine, R> algorithm) {
    Class<?> author = lambda instanceof Class<?> named ? named : lambda.getClass();
    requireOpen();
    try {
      return algorithm.apply(engine.machineFor(author));
    } catch (KernelRefusedException refusal) {
      return algorithm.apply(fallBack(author, refusal).machineFor(author));
    }
  }

  /** {@link #perform} with no result. */
  void execute(Object lambda, Consumer<Machine> algorithm) {
    perform(
        lambda,
        machine -> {
          algorithm.accept(machine);
          return null;
        });
  }

  private Engine fallBack(Class<?> author, KernelRefusedException refusal) {
    // On Java threads it is the lambda's own exception, from a launch that it made.
    if (engine == threads) {
      throw refusal;
    }
    Fallback.permit(author, refusal);
    return threads;
  }

  private Memory allocate(long length, int elementBytes) {
    return adopt(
        Memory.allocate(Math.multiplyExact(ResidentArray.checkLength(length), elementBytes)));
  }

  private <T> StructArray<T> adopt(StructArray<T> array) {
    array.memories().forEach(this::adopt);
    return array;
  }

  private synchronized Memory adopt(Memory memory) {
    requireOpen();
    memories.add(memory);
    engine.host(memory);
    return memory;
  }

  private synchronized <T> List<T> snapshot(Set<T> set) {
    return new ArrayList<>(set);
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the accelerator is closed");
    }
  }
}
