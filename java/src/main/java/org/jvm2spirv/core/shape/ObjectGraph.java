package org.jvm2spirv.core.shape;

import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.tables.DenseArray;
import org.jvm2spirv.core.tables.References;
import org.jvm2spirv.core.tables.Table;
import org.jvm2spirv.core.tables.Tables;

/**
 * The numbered tables and the dense arrays of one kernel object. Numbering hashes every object, so
 * a graph is kept between launches, and then only compared with the references as they are.
 */
public final class ObjectGraph {
  private final Shape shape;
  private final Tables tables;

  /** The placements as surveyed; null for a step whose object can change freely. */
  private final Placement[] surveyed;

  /** The same, where they are now: two arrays may have been swapped. */
  private final Placement[] current;

  private ObjectGraph(Shape shape, Survey survey) {
    this.shape = shape;
    tables = survey.tables;
    tables.seal();
    List<Class<?>> rowClasses = new ArrayList<>(shape.tables);
    for (Placement placement : survey.placements) {
      for (Class<?> type = placement.found.type;
          placement.dense != null && type.isArray();
          type = type.getComponentType()) {
        rowClasses.add(type);
      }
    }
    surveyed = new Placement[shape.size()];
    for (int i = 1; i < surveyed.length; i++) {
      Placement placement = survey.placements[i];
      boolean couldBeRow = placement.isGlobal() && rowClasses.contains(placement.found.type);
      if (placement.found.form.isInstance()
          && (couldBeRow || placement.dense != null || placement.elements != null)) {
        surveyed[i] = placement;
      }
    }
    current = surveyed.clone();
  }

  /**
   * Numbers what {@code kernel} reaches. Returns null unless it has {@code shape}, where a table
   * may also be empty, so that a binary for three subclasses serves an array with two.
   */
  public static ObjectGraph build(Shape shape, Object kernel) {
    Survey survey;
    try {
      survey = new Survey(shape.reach, kernel, shape.tables, false);
    } catch (Tables.UnexpectedClassException e) {
      return null;
    }
    for (int i = 0; i < shape.size(); i++) {
      if (!survey.placements[i].found.agreesWith(shape.found[i])) {
        return null;
      }
    }
    boolean fits = shape.kernelInTables || !survey.tables.holdsKernel();
    return fits ? new ObjectGraph(shape, survey) : null;
  }

  /** Whether the graph needs all that its shape allows for. */
  public boolean isExact() {
    for (Table table : tables.all()) {
      String name = shape.reach.catalog.nameOf(table.type());
      if (table.size() == 0 && !shape.reach.tables.contains(name)) {
        return false;
      }
    }
    return shape.kernelInTables == tables.holdsKernel();
  }

  /** Whether the graph starts from the objects that a {@link ShapeCheck} has read. */
  public boolean startsFrom(Object[] objects) {
    for (int i = 1; i < surveyed.length; i++) {
      if (surveyed[i] != null) {
        current[i] = placementOf(objects[i], surveyed[i]);
        if (current[i] == null) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether no reference in the graph has changed, given that it starts from {@code kernel}. */
  public boolean isCurrent(Object kernel) {
    for (Placement placement : surveyed) {
      if (placement != null && placement.dense != null && !placement.dense.isCurrent()) {
        return false;
      }
    }
    return tables.isCurrent(kernel);
  }

  private Placement placementOf(Object object, Placement role) {
    for (Placement placement : surveyed) {
      if (placement != null && placement.object == object && placement.hasRoleOf(role)) {
        return placement;
      }
    }
    return null;
  }

  /** See {@link Tables#adoptMade}. */
  public boolean adoptMade() {
    int[] handles = new int[surveyed.length];
    for (int i = 0; i < handles.length; i++) {
      handles[i] = surveyed[i] == null ? Tables.UNKNOWN : surveyed[i].handle;
    }
    boolean moved = tables.adoptMade(handles);
    for (int i = 0; i < handles.length; i++) {
      if (surveyed[i] != null) {
        surveyed[i].handle = handles[i];
      }
    }
    return moved;
  }

  /** The tables. */
  public Tables tables() {
    return tables;
  }

  /** The handle of the row at a step. */
  public int handle(int step) {
    return current[shape.first(step)].handle;
  }

  /** The dense array at a step. */
  public DenseArray dense(int step) {
    return current[shape.first(step)].dense;
  }

  /** The numbered elements of the array at a step, or null if the kernel reads none. */
  public References elements(int step) {
    Placement placement = current[shape.first(step)];
    return placement == null ? null : placement.elements;
  }
}
