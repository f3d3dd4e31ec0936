package org.jvm2spirv.core.shape;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jvm2spirv.core.StructStorage;

/**
 * The test, made on every launch, of whether a kernel object has a given shape. It reads each step
 * once and allocates nothing. What lies inside arrays of references is for {@link ObjectGraph}.
 */
public final class ShapeCheck {
  private static final int STATIC = -1;
  private static final int UNREAD = -2;

  private final Step[] steps;
  private final Found[] expected;

  /** The step whose object holds each step's field, or one of the two constants. */
  private final int[] holders;

  /** For each step, the earlier ones that could have its object and must not. */
  private final int[][] rivals;

  private final boolean needsGraph;

  /** Prepares the test for {@code shape}. */
  public ShapeCheck(Shape shape) {
    steps = shape.reach.steps;
    expected = shape.found;
    holders = new int[steps.length];
    rivals = new int[steps.length][];
    boolean deep = !shape.tables.isEmpty();
    for (int i = 0; i < steps.length; i++) {
      int parent = steps[i].parent;
      holders[i] =
          parent < 0 ? STATIC : shape.form(parent).hasChildren() ? shape.first(parent) : UNREAD;
      rivals[i] = rivalsOf(i);
      deep |= looksInside(shape, i);
    }
    needsGraph = deep;
  }

  private boolean looksInside(Shape shape, int step) {
    Found found = expected[step];
    if (found.form == Form.DENSE) {
      return found.type != AtomicInteger[].class;
    }
    return found.form == Form.ARRAY
        && steps[step].space == Step.Space.GLOBAL
        && shape.usesElements(step);
  }

  private int[] rivalsOf(int step) {
    int[] found = new int[step];
    int count = 0;
    for (int i = 0; i < step && expected[step].form.isInstance(); i++) {
      if (expected[i].form.isInstance()
          && expected[i].type == expected[step].type
          && steps[i].space == steps[step].space) {
        found[count++] = i;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** The number of steps. */
  public int size() {
    return steps.length;
  }

  /** Whether the shape holds only if an {@link ObjectGraph} also does. */
  public boolean needsGraph() {
    return needsGraph;
  }

  /** Reads the object of each step into {@code objects}, and says whether all are as expected. */
  public boolean read(Object kernel, Object[] objects) {
    objects[0] = kernel;
    if (kernel.getClass() != expected[0].type) {
      return false;
    }
    for (int i = 1; i < steps.length; i++) {
      int holder = holders[i];
      objects[i] =
          holder == UNREAD ? Step.UNUSED : steps[i].read(holder == STATIC ? null : objects[holder]);
      if (!matches(i, objects)) {
        return false;
      }
    }
    return true;
  }

  private boolean matches(int step, Object[] objects) {
    Found found = expected[step];
    Object object = objects[step];
    if (found.form.isInstance()) {
      return object != null && object.getClass() == found.type && matchesInstance(step, objects);
    } else if (found.form == Form.SAME) {
      return object == objects[found.sameAs];
    } else if (found.form == Form.CONSTANT) {
      return object == Step.SCALAR && steps[step].bits() == found.bits;
    }
    return object == (found.form == Form.NULL ? null : Step.UNUSED);
  }

  private boolean matchesInstance(int step, Object[] objects) {
    Found found = expected[step];
    Object object = objects[step];
    for (int rival : rivals[step]) {
      if (objects[rival] == object) {
        return false;
      }
    }
    if (found.elementClass != null) {
      return ((StructStorage) object).elementClass() == found.elementClass;
    }
    if (found.form == Form.ARRAY && steps[step].constant) {
      return Found.isLarge(object) == found.large;
    }
    return object != Step.UNUSED;
  }
}
