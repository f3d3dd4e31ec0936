package org.jvm2spirv.core.binding;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.variants.Target;
import org.jvm2spirv.core.variants.Variant;
import org.jvm2spirv.core.variants.Variants;

/**
 * Finds the binding for a kernel object: one that a launcher used lately, or one for a variant that
 * exists, or one for a new variant.
 *
 * <p>A launcher may outlive its kernels' loaders, so it holds a binding weakly. One with a numbered
 * graph is dear to make again, and is held softly.
 */
public final class Bindings {
  private static final int MAX_BINDINGS = 12;

  /** More would keep much memory for a program that makes new arrays for each launch. */
  private static final int MAX_GRAPHS_OF_VARIANT = 2;

  /** A shape can change during a compile only if another thread writes the kernel's fields. */
  private static final int MAX_COMPILES = 3;

  /** The last used first. */
  private final List<Reference<Binding>> recent = new ArrayList<>();

  private long compileNanos;

  /** The time that the last {@link #take} spent compiling. */
  public long compileNanos() {
    return compileNanos;
  }

  /**
   * Returns a binding that has taken the objects of {@code kernel}, until it is released.
   *
   * @throws KernelRefusedException if no variant could be made, not even a refused one
   */
  public Binding take(Object kernel, Target target) {
    compileNanos = 0;
    for (int i = 0; i < recent.size(); i++) {
      Binding binding = recent.get(i).get();
      if (binding != null
          && binding.variant().target().sameAs(target)
          && binding.objects().take(kernel)) {
        if (i > 0) {
          recent.add(0, recent.remove(i));
        }
        return binding;
      }
    }
    Variants variants = Variants.of(kernel.getClass());
    List<Variant> tried = variants.all();
    Binding binding = bindAny(tried, kernel, target);
    if (binding == null) {
      binding = compile(variants, tried, kernel, target);
    }
    remember(binding);
    return binding;
  }

  /** Frees all columns, and loses what explicit mode holds in them. */
  public void clear() {
    for (Reference<Binding> reference : recent) {
      Binding binding = reference.get();
      if (binding != null) {
        binding.objects().close(false);
      }
    }
    recent.clear();
  }

  private Binding compile(Variants variants, List<Variant> tried, Object kernel, Target target) {
    long start = System.nanoTime();
    variants.awaitTurn();
    try {
      List<Variant> added = variants.all();
      added.removeAll(tried);
      Binding binding = bindAny(added, kernel, target);
      for (int attempt = 0; binding == null; attempt++) {
        if (attempt == MAX_COMPILES) {
          throw new KernelRefusedException(
              "the kernel's fields keep changing while it is compiled");
        }
        Variant variant = variants.compile(kernel, target);
        binding = bindAny(List.of(variant), kernel, target);
        if (binding == null && variant.isRefused()) {
          binding = new Binding(variant);
        }
      }
      return binding;
    } finally {
      variants.endTurn();
      compileNanos = System.nanoTime() - start;
    }
  }

  private static Binding bindAny(List<Variant> variants, Object kernel, Target target) {
    for (Variant variant : variants) {
      if (variant.target().sameAs(target)
          && variant.check().read(kernel, new Object[variant.shape().size()])) {
        Binding binding = new Binding(variant);
        if (binding.objects().take(kernel)) {
          return binding;
        }
      }
    }
    return null;
  }

  private void remember(Binding added) {
    boolean hasGraph = added.variant().needsGraph();
    recent.add(0, hasGraph ? new SoftReference<>(added) : new WeakReference<>(added));
    int graphs = 0;
    for (int i = 0; i < recent.size(); i++) {
      Binding binding = recent.get(i).get();
      if (binding == null) {
        recent.remove(i--);
      } else if (i == MAX_BINDINGS
          || (binding.variant() == added.variant() && ++graphs > MAX_GRAPHS_OF_VARIANT)) {
        recent.remove(i--);
        binding.objects().close(true);
      }
    }
  }
}
