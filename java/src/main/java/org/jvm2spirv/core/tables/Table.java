package org.jvm2spirv.core.tables;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.reflect.FieldAccess;

/** The objects of one exact class that a kernel reaches through arrays, one to a row. */
public final class Table {
  private static final Object[] NONE = {};

  private final Class<?> type;
  private final int tag;
  private RowIndex index = new RowIndex();
  private final Map<FieldAccess, FieldReferences> linkOf = new IdentityHashMap<>();
  private final List<FieldReferences> fields = new ArrayList<>();
  private final ArrayReferences elements = new ArrayReferences();
  private boolean followsElements;
  private PackedArrays packed;

  /** The rows before this one have had their links followed. */
  private int followed;

  /** The objects that the last launch made, which take the rows from {@link #size()} on. */
  private Object[] made = NONE;

  Table(Class<?> type, int tag) {
    this.type = type;
    this.tag = tag;
  }

  /** The class of every row. */
  public Class<?> type() {
    return type;
  }

  /** The number of rows, without those that a kernel makes. */
  public int size() {
    return index.size();
  }

  /** The objects, by row. The array may be longer than {@link #size()}. */
  public Object[] rows() {
    return index.rows();
  }

  /** The rows of a table of arrays, end to end. */
  public PackedArrays packed() {
    if (packed == null) {
      packed = new PackedArrays(rows(), size());
    }
    return packed;
  }

  /** The elements of a table of arrays of references. */
  public References elements() {
    elements.cover(packed());
    return elements;
  }

  /** A reference field of each row. */
  public References references(FieldAccess field) {
    References link = linkOf.get(field);
    return link != null ? link : new FieldReferences(this, field.mover());
  }

  /** The objects that the launch in progress has made. */
  public Object[] made() {
    return made;
  }

  /** Gives the rows from {@link #size()} on to new objects. */
  public void setMade(Object[] objects) {
    made = objects;
    for (References link : fields) {
      link.extend(objects.length);
    }
  }

  /** Forgets the new objects, so that the next launch has their rows again. */
  public void clearMade() {
    made = NONE;
  }

  int tag() {
    return tag;
  }

  RowIndex index() {
    return index;
  }

  /** Gives the objects the next rows, if each is new and of the table's class. */
  boolean addIfAllNew(Object[] objects) {
    RowIndex longer = index.followedBy(objects, type);
    index = longer != null ? longer : index;
    return longer != null;
  }

  /** The object in a row; null for one that does not exist, which a failed kernel may leave. */
  Object object(int row) {
    if (row < size()) {
      return rows()[row];
    }
    return row - size() < made.length ? made[row - size()] : null;
  }

  void link(FieldAccess field) {
    if (!linkOf.containsKey(field)) {
      FieldReferences link = new FieldReferences(this, field.mover());
      linkOf.put(field, link);
      fields.add(link);
    }
  }

  void linkElements() {
    followsElements = Object[].class.isAssignableFrom(type);
  }

  boolean hasLinks() {
    return followsElements || !fields.isEmpty();
  }

  /** Adds what the new rows refer to, and says whether there were any such rows. */
  boolean followLinks(Tables tables) {
    if (!hasLinks() || followed == size()) {
      return false;
    }
    int end = size();
    for (int row = followed; followsElements && row < end; row++) {
      elements.number((Object[]) rows()[row], tables);
    }
    for (FieldReferences link : fields) {
      link.numberRows(followed, end, tables);
    }
    followed = end;
    return true;
  }

  /** The numbered references of the rows. */
  List<? extends References> links() {
    return followsElements ? List.of(elements()) : fields;
  }

  /** Renumbers the rows, those just made included, to be these in this order. */
  void keepRows(int[] oldRows) {
    Object[] kept = new Object[oldRows.length];
    Blocks.forEach(
        0,
        kept.length,
        Blocks.ROWS,
        (from, to) -> {
          for (int row = (int) from; row < to; row++) {
            kept[row] = object(oldRows[row]);
          }
        });
    index.replace(kept);
    clearMade();
    for (References link : fields) {
      link.keep(oldRows);
    }
  }
}
