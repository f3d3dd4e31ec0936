package org.jvm2spirv.core.variants;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jvm2spirv.core.Fallback;
import org.jvm2spirv.core.Setting;

/**
 * The variants of one kernel class, which all threads share.
 *
 * <p>A kernel class of ours may wrap a lambda from a loader that is later dropped. So the list here
 * is weak, and each variant is held by a class from the youngest loader that it refers to.
 */
public final class Variants {
  /** A compile initialises classes, so waiting for another thread's for ever could deadlock. */
  private static final int TURN_SECONDS = 10;

  private static final ClassValue<Variants> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected Variants computeValue(Class<?> type) {
          return new Variants();
        }
      };

  private final ReentrantLock turn = new ReentrantLock();

  /** As an anchor, the class holds variants of any kernel class. */
  private final Set<Variant> anchored = ConcurrentHashMap.newKeySet();

  /** The newest first. */
  private volatile List<WeakReference<Variant>> known = List.of();

  private boolean warned;

  private Variants() {}

  /** The variants of a kernel class. */
  public static Variants of(Class<?> kernelClass) {
    return OF_CLASS.get(kernelClass);
  }

  /** The variants that exist now, the newest first. */
  public List<Variant> all() {
    List<Variant> all = new ArrayList<>();
    for (WeakReference<Variant> reference : known) {
      Variant variant = reference.get();
      if (variant != null) {
        all.add(variant);
      }
    }
    return all;
  }

  /** Waits for other threads that compile this class, since they may make the variant wanted. */
  public void awaitTurn() {
    try {
      if (!turn.tryLock()) {
        turn.tryLock(TURN_SECONDS, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends what {@link #awaitTurn()} began. */
  public void endTurn() {
    if (turn.isHeldByCurrentThread()) {
      turn.unlock();
    }
  }

  /** Compiles a variant for the objects that {@code kernel} holds now, and keeps it. */
  public Variant compile(Object kernel, Target target) {
    long limit = Math.max(1, Setting.MAX_VARIANTS.count());
    Variant variant = Compilation.run(kernel, target);
    if (add(variant, limit)) {
      System.getLogger(Fallback.LOGGER)
          .log(
              System.Logger.Level.WARNING,
              kernel.getClass().getName()
                  + " has run with over "
                  + limit
                  + " shapes (which fields are null, which share an array, and the classes in its"
                  + " arrays), so some will be compiled again; raise -D"
                  + Setting.MAX_VARIANTS.property());
    }
    return variant;
  }

  /** Returns true the first time that a variant has to go. */
  private synchronized boolean add(Variant added, long limit) {
    List<Variant> all = all();
    Variant dropped = leastUsedRival(all, added, limit);
    if (dropped != null) {
      all.remove(dropped);
      of(dropped.anchor()).anchored.remove(dropped);
    }
    of(added.anchor()).anchored.add(added);
    all.add(0, added);
    List<WeakReference<Variant>> references = new ArrayList<>();
    for (Variant variant : all) {
      references.add(new WeakReference<>(variant));
    }
    known = references;
    boolean first = dropped != null && !warned;
    warned |= first;
    return first;
  }

  /** The limit is on shapes of the same code: each lambda that a wrapper runs has its own. */
  private static Variant leastUsedRival(List<Variant> all, Variant added, long limit) {
    List<Class<?>> code = added.shape().objectClasses();
    Variant least = null;
    int rivals = 0;
    for (Variant variant : all) {
      if (variant.target().sameAs(added.target()) && variant.shape().objectClasses().equals(code)) {
        rivals++;
        least = least == null || variant.lastUsed() - least.lastUsed() < 0 ? variant : least;
      }
    }
    return rivals >= limit ? least : null;
  }
}
