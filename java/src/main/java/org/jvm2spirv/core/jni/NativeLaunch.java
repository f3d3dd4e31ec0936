package org.jvm2spirv.core.jni;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The range and the arguments of a launch, for one thread at a time. It can be run again.
 *
 * <p>Arguments are numbered as in the kernel interface. The runtime supplies those of the kinds
 * {@code passId}, {@code globalSize}, {@code groupOffset}, {@code scratch}, {@code status} and
 * {@code output}. It also chooses the entry, and moves only what the interface says that it must. A
 * buffer that is not set is empty.
 */
public final class NativeLaunch {
  // The layout of the words; lib/JNI/LaunchBindings.cpp has the same. A header, the results, then
  // a tag and a value for each argument.
  private static final int DIMENSIONS = 0;
  private static final int GLOBAL = 1;
  private static final int LOCAL = 4;
  private static final int PASSES = 7;
  private static final int COPY = 8;
  private static final int TIMED = 9;
  private static final int RESULTS = 10;
  private static final int ARGUMENTS = 18;

  // The tag of an array is the descriptor of its elements.
  private static final int VALUE = 0;
  private static final int BUFFER = 1;
  private static final int BYTES = 2;

  private final Program program;
  private final long[] words;
  private final Object[] data;
  private Resident[] residents;
  private boolean[] written;
  private IntPredicate nextPass;
  private long residentBytes;
  private long residentNanos;

  /** One pass over one work-item, until the setters say otherwise. */
  public NativeLaunch(Program program) {
    this.program = program;
    words = new long[ARGUMENTS + 2 * program.argumentCount()];
    data = new Object[program.argumentCount()];
    Arrays.fill(words, DIMENSIONS, LOCAL, 1);
    words[PASSES] = 1;
  }

  /** The program's device. */
  public NativeDevice device() {
    return program.device();
  }

  /** Sets the range. A dimension that is not in use has size 1. */
  public NativeLaunch range(int dimensions, int x, int y, int z) {
    words[DIMENSIONS] = dimensions;
    return setTriple(GLOBAL, x, y, z);
  }

  /** Sets the group size; all 0 lets the runtime choose. */
  public NativeLaunch groups(int x, int y, int z) {
    return setTriple(LOCAL, x, y, z);
  }

  /**
   * Sets the number of passes. Unless it is null, {@code nextPass} is given the number of each pass
   * after the first before that starts, and stops the launch by answering false.
   */
  public NativeLaunch passes(int passes, IntPredicate nextPass) {
    words[PASSES] = passes;
    this.nextPass = nextPass;
    return this;
  }

  /** Whether to copy the heap arrays even where the device could work in them. */
  public NativeLaunch copy(boolean copy) {
    words[COPY] = copy ? 1 : 0;
    return this;
  }

  /** Whether to take the kernel's time from the device's events, which costs a few microseconds. */
  public NativeLaunch timed(boolean timed) {
    words[TIMED] = timed ? 1 : 0;
    return this;
  }

  /** Sets an integer, extended as in Java, or the raw bits of a float or a double. */
  public NativeLaunch setValue(int argument, long bits) {
    return set(argument, VALUE, bits, null);
  }

  /** Sets the size of a local buffer. */
  public NativeLaunch setLocal(int argument, long bytes) {
    return set(argument, VALUE, bytes, null);
  }

  /** Sets a primitive array, or null, that moves on each run. Cells and pools are such arrays. */
  public NativeLaunch setArray(int argument, Object array) {
    return array == null
        ? set(argument, VALUE, 0, null)
        : set(argument, HostData.typeOf(array), HostData.sizeOf(array), array);
  }

  /**
   * Sets off-heap bytes that move on each run, or that a CPU works in. The caller vouches that
   * {@code size} bytes are there, from index 0 of the direct buffer: it may be the first of {@link
   * HostPages#chunks()}.
   */
  public NativeLaunch setBytes(int argument, ByteBuffer direct, long size) {
    if (!direct.isDirect()) {
      throw new IllegalArgumentException("the buffer is not direct");
    }
    return set(argument, BYTES, size, direct);
  }

  /** Sets a buffer of the program's device. Nothing moves. */
  public NativeLaunch setBuffer(int argument, DeviceBuffer buffer) {
    return set(argument, BUFFER, buffer.handle(), buffer);
  }

  /** Sets resident data; {@code writes} is the argument's flag in the interface. */
  public NativeLaunch setResident(int argument, Resident resident, boolean writes) {
    if (residents == null) {
      residents = new Resident[data.length];
      written = new boolean[data.length];
    }
    set(argument, VALUE, 0, null);
    residents[argument] = resident;
    written[argument] = writes;
    return this;
  }

  /** For a {@link Resident}: adds an upload of its own to the outcome. */
  public void countUpload(long bytes, long nanos) {
    residentBytes += bytes;
    residentNanos += nanos;
  }

  /** Drops the references to the arguments, so that a launch that is kept does not keep them. */
  public void clear() {
    Arrays.fill(data, null);
    Arrays.fill(words, ARGUMENTS, words.length, 0);
    if (residents != null) {
      Arrays.fill(residents, null);
    }
    nextPass = null;
  }

  /**
   * Runs and waits. What the kernel wrote comes back even if a work-item failed.
   *
   * @throws LimitException if the device cannot take this launch
   * @throws DriverException if the driver fails
   */
  public Outcome run() {
    residentBytes = 0;
    residentNanos = 0;
    if (residents == null) {
      return launch();
    }
    Resident[] wanted = residents.clone();
    int bound = 0;
    try {
      for (; bound < wanted.length; bound++) {
        if (wanted[bound] != null) {
          wanted[bound].bind(this, bound, written[bound]);
        }
      }
      return launch();
    } finally {
      residents = wanted;
      unbind(bound);
    }
  }

  /** Each of the first {@code count} is told, even if telling another throws. */
  private void unbind(int count) {
    RuntimeException failure = null;
    for (int i = 0; i < count; i++) {
      try {
        if (residents[i] != null) {
          residents[i].unbind(this, written[i]);
        }
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private Outcome launch() {
    long[][] records;
    try {
      records = Native.launch(program.handle(), words, data, nextPass);
    } finally {
      Reference.reachabilityFence(this);
    }
    return new Outcome(
        records == null ? null : records[0],
        records == null ? null : records[1],
        words[RESULTS] != 0,
        (int) words[RESULTS + 1],
        words[RESULTS + 2] + residentNanos,
        words[RESULTS + 3],
        words[RESULTS + 4],
        words[RESULTS + 5] + residentBytes,
        words[RESULTS + 6],
        words[RESULTS + 7] != 0);
  }

  private NativeLaunch setTriple(int at, int x, int y, int z) {
    words[at] = x;
    words[at + 1] = y;
    words[at + 2] = z;
    return this;
  }

  private NativeLaunch set(int argument, int tag, long value, Object object) {
    data[argument] = object;
    words[ARGUMENTS + 2 * argument] = tag;
    words[ARGUMENTS + 2 * argument + 1] = value;
    if (residents != null) {
      residents[argument] = null;
    }
    return this;
  }
}
