package com.aparapi;

import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.core.CoreRanges;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.threads.ItemBody;
import org.jvm2spirv.core.threads.JavaThreads;
import org.jvm2spirv.core.threads.WorkItem;

/** One pass of a kernel on the thread pool or the sequential device. */
final class JavaPass {
  /**
   * The barrier methods are protected, so only a kernel's own classes can call them. If none of
   * those has the word, the items of a group are free to run on different threads.
   */
  private static final ClassValue<Boolean> MAY_WAIT =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type != Kernel.class && (mayMention(type, "Barrier") || get(type.getSuperclass()));
        }
      };

  private JavaPass() {}

  static void run(Execution execution, int pass, boolean sequential) {
    Kernel kernel = execution.kernel();
    KernelFields fields = KernelFields.of(kernel.getClass());
    KernelCopy.checkPrivateArrays(kernel);
    MethodHandle entry = findEntry(execution);
    boolean hasLocals = !fields.locals.isEmpty() || fields.sharesScratch();
    boolean keepsGroups = hasLocals || MAY_WAIT.get(kernel.getClass());
    WorkRange items = keepsGroups ? execution.items() : CoreRanges.withoutGroups(execution.range());
    boolean sharesLocals = !fields.locals.isEmpty() && fields.holdsInnerObject(kernel);
    Function<WorkItem, ItemBody> copies =
        item -> new KernelCopy(execution, pass, entry, item, sharesLocals);
    if (sequential) {
      JavaThreads.runInOrder(items, copies);
      return;
    }
    // An Entry works on the original's arrays.
    boolean shares =
        sharesLocals
            || fields.sharesScratch()
            || execution.entry() != kernel && (hasLocals || !fields.privates.isEmpty());
    try {
      if (shares) {
        JavaThreads.runInOrder(items, copies);
      } else {
        JavaThreads.run(items, copies);
      }
    } catch (Throwable thrown) {
      throw new AparapiKernelFailedException(
          kernel.getClass().getName() + " threw " + thrown, thrown);
    }
  }

  /** What to call on a copy of the kernel; null for its {@code run()}. */
  private static MethodHandle findEntry(Execution execution) {
    Object entry = execution.entry();
    if (entry == execution.kernel() && execution.method().equals("run")) {
      return null;
    }
    Method method = findMethod(entry.getClass(), execution.method());
    method.trySetAccessible();
    try {
      MethodHandle handle = MethodHandles.lookup().unreflect(method);
      if (entry != execution.kernel()) {
        handle = MethodHandles.dropArguments(handle.bindTo(entry), 0, Kernel.class);
      }
      return handle.asType(MethodType.methodType(void.class, Kernel.class));
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot call " + method + ": its package is not open", e);
    }
  }

  private static Method findMethod(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Method method : type == Object.class ? owner.getMethods() : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && method.getParameterCount() == 0
            && !Modifier.isStatic(method.getModifiers())) {
          return method;
        }
      }
    }
    throw new IllegalArgumentException(owner.getName() + " has no instance method " + name + "()");
  }

  private static boolean mayMention(Class<?> type, String word) {
    try (InputStream file =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return file == null
          || new String(file.readAllBytes(), StandardCharsets.ISO_8859_1).contains(word);
    } catch (IOException e) {
      return true;
    }
  }
}
