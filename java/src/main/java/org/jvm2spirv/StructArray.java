package org.jvm2spirv;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.StructStorage;
import org.jvm2spirv.core.structs.StructLayout;
import org.jvm2spirv.core.tables.Blocks;

/**
 * A resident array of structs, which host and kernel read and write in place. Nothing is marshalled
 * around a launch.
 *
 * <p>Elements are values: {@link #get} gives a copy, and a change to the copy takes effect only
 * through {@link #set}. In a kernel the copy lives in registers, and fields that are not used or
 * not changed cost nothing.
 *
 * <p>Primitives, {@link Length} arrays and nested records or classes take bytes. With {@link
 * Position} they lie as in a C struct; without it each has a column of its own. Any other field, a
 * string for one, stays on the host: a kernel that uses its value is refused, and a kernel's {@code
 * set} leaves it alone.
 *
 * @param <T> the elements' exact class
 */
public final class StructArray<T> extends ResidentArray<StructArray<T>> {
  private final StructStorage storage;
  private final long first;

  private StructArray(StructStorage storage, long first, long length, boolean isSlice) {
    super(length, isSlice);
    this.storage = storage;
    this.first = first;
  }

  /**
   * A new array whose bytes are all zero.
   *
   * @throws IllegalArgumentException if the class cannot be a struct, or its positions are wrong
   */
  public static <T> StructArray<T> allocate(Class<T> type, long length) {
    return new StructArray<>(
        StructStorage.allocate(StructLayout.of(type), checkLength(length)), 0, length, false);
  }

  /**
   * A new array with the values of the elements, whose class must be the array's component type.
   */
  public static <T> StructArray<T> copyOf(T[] elements) {
    @SuppressWarnings("unchecked")
    Class<T> type = (Class<T>) elements.getClass().getComponentType();
    return allocate(type, elements.length).copyFrom(elements);
  }

  /**
   * The C structs in a buffer's remaining bytes. They go to the device on each launch, and the
   * buffer has a kernel's results when the launch returns.
   *
   * @throws IllegalArgumentException unless the class has positions, and the buffer is in native
   *     byte order and holds whole, aligned structs
   */
  public static <T> StructArray<T> wrap(Class<T> type, ByteBuffer buffer) {
    return over(type, buffer, false);
  }

  /**
   * As {@link #wrap}, but the bytes go to the device only after this array's accessors have changed
   * them, or after {@link #markChanged}.
   */
  public static <T> StructArray<T> wrapMarked(Class<T> type, ByteBuffer buffer) {
    return over(type, buffer, true);
  }

  /** The size of the C struct for a class with positions. */
  public static int sizeOf(Class<?> type) {
    return StructLayout.of(type).structBytes();
  }

  /** A copy of an element. */
  @SuppressWarnings("unchecked")
  public T get(long index) {
    return (T) storage.load(first + checkIndex(index));
  }

  /** Stores the fields of the value. None that takes bytes may be null. */
  public void set(long index, T value) {
    storage.store(first + checkIndex(index), value);
  }

  /** Gets an element, lets the action change it, and sets it. */
  public void update(long index, Consumer<? super T> action) {
    T element = get(index);
    action.accept(element);
    set(index, element);
  }

  /**
   * One scalar of every element, for access that makes no object.
   *
   * @param path such as {@code "mass"}, {@code "position.x"} or {@code "weights[2]"}
   */
  public StructMember member(String path) {
    StructLayout.Member member = storage.layout().scalarAt(path);
    return new StructMember(
        memories().get(member.column()),
        member.type(),
        member.address(first, 0),
        member.stride(),
        length());
  }

  /** Sets every element from an array of the same length, and returns this array. */
  public StructArray<T> copyFrom(T[] source) {
    requireLength(source.length);
    inParallel(i -> set(i, source[i]));
    return this;
  }

  /** Copies in a buffer's remaining C structs, advances its position, and returns this array. */
  public StructArray<T> copyFrom(ByteBuffer source) {
    structsFor(source).copyFrom(first * storage.layout().structBytes(), source);
    return this;
  }

  /** Fills a buffer's remaining bytes with the elements as C structs, and advances its position. */
  public void copyTo(ByteBuffer target) {
    structsFor(target).copyTo(first * storage.layout().structBytes(), target);
  }

  /** Copies of all elements. */
  public T[] toArray() {
    @SuppressWarnings("unchecked")
    T[] elements = (T[]) Array.newInstance(storage.elementClass(), intLength());
    inParallel(i -> elements[i] = get(i));
    return elements;
  }

  /** Says that the buffer given to {@link #wrapMarked} was written directly. */
  public void markChanged() {
    storage.markChanged();
  }

  @Override
  StructArray<T> view(long from, long length) {
    return new StructArray<>(storage, first + from, length, true);
  }

  @Override
  List<Memory> memories() {
    return storage.columns();
  }

  private void inParallel(IntConsumer action) {
    Blocks.forEach(
        0,
        intLength(),
        Blocks.ROWS,
        (from, to) -> {
          for (int i = (int) from; i < to; i++) {
            action.accept(i);
          }
        });
  }

  private Memory structsFor(ByteBuffer buffer) {
    requireLength(storage.layout().structsIn(buffer));
    return memories().get(0);
  }

  private static <T> StructArray<T> over(Class<T> type, ByteBuffer buffer, boolean marksChanges) {
    StructLayout layout = StructLayout.of(type);
    return new StructArray<>(
        StructStorage.wrap(layout, buffer, marksChanges), 0, layout.structsIn(buffer), false);
  }
}
