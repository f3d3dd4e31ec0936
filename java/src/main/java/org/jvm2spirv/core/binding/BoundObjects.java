package org.jvm2spirv.core.binding;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.jvm2spirv.core.shape.Form;
import org.jvm2spirv.core.shape.ObjectGraph;
import org.jvm2spirv.core.sites.KernelObjects;
import org.jvm2spirv.core.tables.RaggedLayout;
import org.jvm2spirv.core.tables.Tables;
import org.jvm2spirv.core.variants.Argument;
import org.jvm2spirv.core.variants.Variant;

/** The objects that a kernel object of one variant holds, and the values that come from them. */
final class BoundObjects implements KernelObjects {
  private final Variant variant;

  /** By step. Empty between launches, so as to keep nothing alive. */
  private final Object[] objects;

  private ObjectGraph graph;
  private Marshaller marshaller;

  BoundObjects(Variant variant) {
    this.variant = variant;
    objects = new Object[variant.shape().size()];
  }

  /** Takes the objects of {@code kernel}, if it has the variant's shape. */
  boolean take(Object kernel) {
    if (variant.check().read(kernel, objects) && (!variant.needsGraph() || takeGraph(kernel))) {
      return true;
    }
    release();
    return false;
  }

  private boolean takeGraph(Object kernel) {
    if (graph != null && !graph.startsFrom(objects)) {
      // Other arrays get a binding of their own, since a program may alternate between them.
      return false;
    }
    if (graph != null && graph.isCurrent(kernel)) {
      return true;
    }
    close(true);
    graph = ObjectGraph.build(variant.shape(), kernel);
    // With fewer classes in its tables, a kernel that was refused may compile.
    if (graph != null && variant.isRefused() && !graph.isExact()) {
      graph = null;
    }
    return graph != null;
  }

  /** Lets go of the objects that were taken. */
  void release() {
    Arrays.fill(objects, null);
  }

  /** Frees the graph and its columns; see {@link Marshaller#close}. */
  void close(boolean keep) {
    Marshaller closing = marshaller;
    marshaller = null;
    graph = null;
    if (closing != null) {
      closing.close(keep);
    }
  }

  /** The marshaller, with the columns of the taken objects selected; null if none is needed. */
  Marshaller marshaller() {
    if (graph == null) {
      return null;
    }
    if (marshaller == null) {
      marshaller = new Marshaller(variant, graph);
    }
    marshaller.select(objects);
    return marshaller;
  }

  /** The object at a step; null for -1, which is the holder of a static. */
  @Override
  public Object atStep(int step) {
    return step < 0 ? null : objects[step];
  }

  @Override
  public Object withHandle(int handle) {
    if (handle == Tables.KERNEL) {
      return objects[0];
    }
    return graph == null ? null : graph.tables().object(handle);
  }

  /** The handle of the row at a step. */
  int handleAt(int step) {
    return graph.handle(step);
  }

  /** The value of the field of a scalar or a cell. */
  long wordOf(Argument argument) {
    return argument.field().getWord(atStep(argument.step()));
  }

  /** The length of the array at a step, in one of its dimensions. */
  int length(int step, int dimension) {
    return dimension == 0 ? Array.getLength(objects[step]) : graph.dense(step).length(dimension);
  }

  /** The number of elements that the local array at a step takes. */
  long localElements(int step) {
    if (!variant.shape().type(step).getComponentType().isArray()) {
      return length(step, 0);
    }
    return variant.shape().form(step) == Form.DENSE
        ? graph.dense(step).elements()
        : new RaggedLayout(objects[step]).elements();
  }
}
