package org.jvm2spirv.core.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.reflect.ClassCatalog;

/**
 * Gives each object that a kernel reaches through arrays a row, and each reference a handle.
 *
 * <p>Open tables only discover which classes occur, for the compiler. Closed ones have the classes
 * that a binary was compiled for, and so know the handles.
 */
public final class Tables {
  /** The handle of null. */
  public static final int NULL = -1;

  /** The handle of the kernel object. */
  public static final int KERNEL = -2;

  /** Stands for a reference that the kernel may overwrite and never reads. */
  public static final int UNKNOWN = -3;

  /** Closed tables met an object of a class that they lack. */
  public static final class UnexpectedClassException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnexpectedClassException() {
      super(null, null, false, false);
    }
  }

  private final ClassCatalog catalog;
  private final List<Link> links;
  private final boolean open;
  private final int tagBits;
  private final Map<Class<?>, Table> byClass = new IdentityHashMap<>();
  private final List<References> roots = new ArrayList<>();
  private Table[] byTag = {};
  private Table lastUsed;
  private Object kernel;
  private boolean holdsKernel;

  /** Starts with an empty table for each of {@code classes}, tagged in that order. */
  public Tables(
      Object kernel, List<Class<?>> classes, boolean open, List<Link> links, ClassCatalog catalog) {
    this.kernel = kernel;
    this.open = open;
    this.links = links;
    this.catalog = catalog;
    tagBits = classes.size() < 2 ? 0 : 32 - Integer.numberOfLeadingZeros(classes.size() - 1);
    for (Class<?> type : classes) {
      create(type);
    }
  }

  /** The tables, by tag. */
  public List<Table> all() {
    return Arrays.asList(byTag);
  }

  /** The table of an exact class, or null. */
  public Table of(Class<?> type) {
    return byClass.get(type);
  }

  /** Whether a row refers to the kernel object. */
  public boolean holdsKernel() {
    return holdsKernel;
  }

  /** The most rows that handles can name in one table. */
  public int maxRows() {
    return Math.min(RowIndex.MAX_ROWS, Integer.MAX_VALUE >> tagBits);
  }

  /** The handle of {@code object}, which gets a row if it has none. */
  public int add(Object object) {
    return add(object, 1);
  }

  /** Adds the objects, and stores their handles from {@code offset} on. */
  void addAll(Object[] objects, int[] handles, int offset) {
    if (objects.length > Blocks.ROWS && isHashed(tableOf(objects[0]))) {
      if (addInParallel(objects, handles, offset)) {
        return;
      }
      // An object's first hash is a call into the JVM.
      Blocks.forEach(
          0,
          objects.length,
          Blocks.ROWS,
          (from, to) -> {
            for (int i = (int) from; i < to; i++) {
              handles[offset + i] = System.identityHashCode(objects[i]);
            }
          });
    }
    for (int start = 0, end; start < objects.length; start = end) {
      end = start + Math.min(RowIndex.BATCH, objects.length - start);
      touch(objects, start, end);
      if (isHashed(lastUsed)) {
        lastUsed.index().propose(objects, start, end);
      }
      for (int i = start; i < end; i++) {
        handles[offset + i] = add(objects[i], objects.length - i);
      }
    }
  }

  private boolean addInParallel(Object[] objects, int[] handles, int offset) {
    Table table = tableOf(objects[0]);
    int first = table.size();
    // The rows that the table has are hashed again, which a short array would not repay.
    if (objects.length < first / 4
        || objects.length > maxRows() - first
        || of(kernel.getClass()) == table
        || !table.addIfAllNew(objects)) {
      return false;
    }
    for (int i = 0; i < objects.length; i++) {
      handles[offset + i] = first + i << tagBits | table.tag();
    }
    return true;
  }

  private void touch(Object[] objects, int from, int to) {
    // Tags from 64 on share bits with others, which costs a needless pass.
    long tags = 0;
    for (int i = from; i < to; i++) {
      Table table = tableOf(objects[i]);
      tags |= isHashed(table) ? 1L << table.tag() : 0;
    }
    for (int tag = 0; to - from > 1 && tag < byTag.length; tag++) {
      if ((tags & 1L << tag) != 0) {
        byTag[tag].index().touch(objects, from, to, byTag[tag].type());
      }
    }
  }

  private int add(Object object, int expected) {
    if (object == null) {
      return NULL;
    }
    if (object == kernel) {
      holdsKernel = true;
      return KERNEL;
    }
    Table table = tableOf(object);
    if (!isHashed(table)) {
      return UNKNOWN;
    }
    int row = table.index().add(object, expected / byTag.length);
    if (row > maxRows()) {
      throw new KernelRefusedException(
          "the kernel reaches over " + maxRows() + " objects of " + table.type());
    }
    return row << tagBits | table.tag();
  }

  /** Numbers the elements of an array that is not itself a row. */
  public References addElements(Object[] array) {
    ArrayReferences elements = new ArrayReferences(array);
    elements.number(array, this);
    roots.add(elements);
    return elements;
  }

  /** Adds all that the links lead to, breadth first, so that no depth is too great. */
  public void followLinks() {
    for (boolean more = true; more; ) {
      more = false;
      for (int tag = 0; tag < byTag.length; tag++) {
        more |= byTag[tag].followLinks(this);
      }
    }
  }

  /** Whether a table holds this array. */
  public boolean holds(Object array) {
    Table table = of(array.getClass());
    return table != null && table.index().find(array) >= 0;
  }

  /** Ends the numbering, and frees what only it needs. */
  public void seal() {
    for (Table table : byTag) {
      table.index().seal();
    }
    allReferences().forEach(References::pack);
  }

  /** Whether the numbering holds for {@code kernel} as it is now: no reference has changed. */
  public boolean isCurrent(Object kernel) {
    if (kernel != this.kernel && (holdsKernel || of(kernel.getClass()) != null)) {
      return false;
    }
    this.kernel = kernel;
    for (References references : allReferences()) {
      if (!references.isCurrent(this)) {
        return false;
      }
    }
    return true;
  }

  /**
   * After a launch that did not fail, gives rows to the new objects that the next launch will read.
   *
   * @param handles those of the rows that are reached by steps; they are updated
   * @return whether any row has moved
   */
  public boolean adoptMade(int[] handles) {
    boolean stored = false;
    for (References references : allReferences()) {
      stored |= references.takeChanged();
    }
    boolean made = false;
    for (Table table : byTag) {
      made |= table.made().length > 0;
      // Boxes come from a cache, so that only hashing tells which are one object.
      stored &= table.made().length == 0 || table.type().getClassLoader() != null;
    }
    if (!stored || !made) {
      return false;
    }
    Compaction compaction = new Compaction(all(), tagBits);
    roots.forEach(compaction::forwardAll);
    Arrays.setAll(handles, i -> compaction.forward(handles[i]));
    compaction.finish();
    return true;
  }

  private List<References> allReferences() {
    List<References> all = new ArrayList<>(roots);
    for (Table table : byTag) {
      all.addAll(table.links());
    }
    return all;
  }

  /** The object that a handle names, or null. */
  public Object object(int handle) {
    if (handle < 0) {
      return handle == KERNEL ? kernel : null;
    }
    int tag = handle & ((1 << tagBits) - 1);
    return tag < byTag.length ? byTag[tag].object(handle >>> tagBits) : null;
  }

  boolean isNamedBy(Object reference, int handle) {
    return reference == null ? handle == NULL : reference == object(handle);
  }

  boolean areNamedBy(Object[] references, int offset, References known, int position, int length) {
    // Most runs are of one table, whose rows are then worth keeping in a register.
    Object[] rows = byTag.length == 1 ? byTag[0].rows() : new Object[0];
    for (int i = 0; i < length; i++) {
      Object reference = references[offset + i];
      int handle = known.handleAt(position + i);
      boolean quick = handle >= 0 && handle < rows.length && rows[handle] == reference;
      if (!(quick && reference != null) && !isNamedBy(reference, handle)) {
        return false;
      }
    }
    return true;
  }

  /** Open tables skip the objects whose identity cannot change the shape. */
  private boolean isHashed(Table table) {
    return table != null && (!open || table.hasLinks() || table.type().isArray());
  }

  /** Null for the references that are not rows. */
  private Table tableOf(Object object) {
    if (object == null || object == kernel) {
      return null;
    }
    Class<?> type = object.getClass();
    if (lastUsed == null || lastUsed.type() != type) {
      Table table = byClass.get(type);
      if (table == null && !open) {
        throw new UnexpectedClassException();
      }
      lastUsed = table != null ? table : create(type);
    }
    return lastUsed;
  }

  private Table create(Class<?> type) {
    Table table = new Table(type, byTag.length);
    byTag = Arrays.copyOf(byTag, byTag.length + 1);
    byTag[table.tag()] = table;
    byClass.put(type, table);
    String name = catalog.nameOf(type);
    for (Link link : links) {
      if (link.table().equals(name) && link.field().isEmpty()) {
        table.linkElements();
      } else if (link.table().equals(name)) {
        table.link(catalog.field(link.owner(), link.field()));
      }
    }
    return table;
  }
}
