package org.jvm2spirv.core.variants;

import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.jni.Program;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.reflect.ClassCatalog;
import org.jvm2spirv.core.reflect.ScalarType;
import org.jvm2spirv.core.shape.Shape;
import org.jvm2spirv.core.shape.ShapeCheck;
import org.jvm2spirv.core.sites.Sites;

/**
 * What the compiler made of one kernel class for one target and one shape: a program or a refusal.
 */
public final class Variant {
  private final Target target;
  private final Class<?> anchor;
  private final Shape shape;
  private final ShapeCheck check;
  private final Program program;
  private final String refusal;
  private final List<Argument> arguments = new ArrayList<>();
  private final Sites sites;
  private final boolean observesGroup;
  private final boolean needsGraph;

  /** When it last served, for choosing one to drop. A lost update is harmless. */
  private long lastUsed = System.nanoTime();

  /** Takes a program with its interface, or a refusal with an empty one. */
  Variant(
      Target target,
      ClassCatalog catalog,
      Shape shape,
      JsonObject description,
      Program program,
      String refusal) {
    this.target = target;
    this.shape = shape;
    this.program = program;
    this.refusal = refusal;
    check = new ShapeCheck(shape);
    sites = new Sites(description.objects("sites"), catalog);
    observesGroup = description.flag("observesGroup");
    boolean hasHandles = false;
    for (JsonObject json : description.objects("arguments")) {
      Argument argument = Argument.parse(json, catalog);
      arguments.add(argument);
      hasHandles |= argument.type() == ScalarType.HANDLE;
    }
    needsGraph = hasHandles || check.needsGraph();
    anchor = catalog.youngest();
  }

  /** What it was compiled for, other than the shape. */
  public Target target() {
    return target;
  }

  /** The shape that it was compiled for. */
  public Shape shape() {
    return shape;
  }

  /** The test for that shape. */
  public ShapeCheck check() {
    return check;
  }

  /** Whether a launch needs an object graph. */
  public boolean needsGraph() {
    return needsGraph;
  }

  /** Whether the compiler refused the kernel. */
  public boolean isRefused() {
    return program == null;
  }

  /**
   * The program.
   *
   * @throws KernelRefusedException if there is none
   */
  public Program program() {
    if (program == null) {
      throw new KernelRefusedException(refusal);
    }
    return program;
  }

  /** The program's parameters, in order. */
  public List<Argument> arguments() {
    return arguments;
  }

  /** Where the kernel fails or prints. */
  public Sites sites() {
    return sites;
  }

  /** Whether the kernel's result may depend on the size of its groups. */
  public boolean observesGroup() {
    return observesGroup;
  }

  /** Notes that it serves a launch at this {@link System#nanoTime()}. */
  public void touch(long now) {
    lastUsed = now;
  }

  long lastUsed() {
    return lastUsed;
  }

  /** The class that keeps it alive. */
  Class<?> anchor() {
    return anchor;
  }
}
