package org.jvm2spirv.core.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.KernelRefusedException;
import org.jvm2spirv.core.jni.LoadedClasses;

/**
 * The classes of one compiled kernel, under the internal names that the compiler uses. It learns
 * loaders from the objects that the kernel holds, since those may come from any loader.
 */
public final class ClassCatalog {
  private final Map<String, Class<?>> classes = new HashMap<>();
  private final Map<Class<?>, String> names = new HashMap<>();
  private final Map<Field, FieldAccess> fields = new HashMap<>();

  /** One class of each loader; a loader comes before its ancestors. */
  private final List<Class<?>> samples = new ArrayList<>();

  /** Starts with the library's own loader. */
  public ClassCatalog() {
    samples.add(ClassCatalog.class);
  }

  /** The name of a class, which is remembered with its supertypes. A hidden class gets an alias. */
  public synchronized String nameOf(Class<?> type) {
    String name = names.get(type);
    if (name != null) {
      return name;
    }
    name = newName(type);
    if (classes.putIfAbsent(name, type) != null) {
      throw new KernelRefusedException(
          "the kernel uses two classes named " + type.getName() + ", from different loaders");
    }
    names.put(type, name);
    learnLoader(type);
    if (type.getSuperclass() != null) {
      nameOf(type.getSuperclass());
    }
    for (Class<?> implemented : type.getInterfaces()) {
      nameOf(implemented);
    }
    return name;
  }

  /** Whether {@code name} is the alias of a hidden class. */
  public synchronized boolean isAlias(String name) {
    Class<?> type = classes.get(name);
    return type != null && type.isHidden();
  }

  /** The class with this name, which is not initialised, or null. */
  public Class<?> find(String name) {
    List<Class<?>> candidates;
    synchronized (this) {
      if (classes.containsKey(name)) {
        return classes.get(name);
      }
      candidates = List.copyOf(samples);
    }
    for (Class<?> sample : candidates) {
      Class<?> type = load(name, sample.getClassLoader());
      if (type != null) {
        nameOf(type);
        return type;
      }
    }
    return null;
  }

  /** The class with this name. */
  public Class<?> require(String name) {
    Class<?> type = find(name);
    if (type == null) {
      throw new KernelRefusedException("cannot find the class " + name.replace('/', '.'));
    }
    return type;
  }

  /** The class file for a name, or null. */
  public byte[] bytesOf(String name) {
    Class<?> type = find(name);
    if (type == null || type.isArray()) {
      return null;
    }
    return type.isHidden() ? LoadedClasses.hiddenBytes(type, name) : ClassBytes.of(type);
  }

  /** Whether {@code type} is, or extends, the class named {@code owner}. */
  public boolean extendsNamed(Class<?> type, String owner) {
    nameOf(type);
    return require(owner).isAssignableFrom(type);
  }

  /** Runs a class's static initialiser, unless it has run. */
  public void initialise(String name) {
    Class<?> type = require(name);
    try {
      initialise(type);
    } catch (ClassNotFoundException | LinkageError e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      throw new KernelRefusedException("cannot initialise " + type.getName() + ": " + cause, e);
    }
  }

  /** A hidden class cannot be found by its name. */
  private static void initialise(Class<?> type) throws ClassNotFoundException {
    if (!type.isHidden()) {
      Class.forName(type.getName(), true, type.getClassLoader());
    }
  }

  /** A field that {@code owner} declares. The class of a static field is initialised first. */
  public FieldAccess field(String owner, String name) {
    Field field;
    try {
      Class<?> type = require(owner);
      field = type.getDeclaredField(name);
      if (Modifier.isStatic(field.getModifiers())) {
        initialise(type);
      }
      // ecj fills the table of a switch on an enum at first use, in a method of the same name.
      if (field.isSynthetic() && name.startsWith("$SWITCH_TABLE$")) {
        Method fill = type.getDeclaredMethod(name);
        fill.trySetAccessible();
        fill.invoke(null);
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      throw new KernelRefusedException(
          "cannot read the field " + owner.replace('/', '.') + "." + name + ": " + cause, e);
    }
    synchronized (this) {
      fields.putIfAbsent(field, new FieldAccess(field));
      return fields.get(field);
    }
  }

  /**
   * A class from the loader that is likely to be dropped first. What refers to this catalog must be
   * reachable only from that class, or it would keep the loader alive.
   */
  public synchronized Class<?> youngest() {
    return samples.get(0);
  }

  private String newName(Class<?> type) {
    if (type.isArray()) {
      Class<?> component = type.getComponentType();
      if (component.isPrimitive()) {
        return type.getName();
      }
      return component.isArray() ? "[" + nameOf(component) : "[L" + nameOf(component) + ";";
    }
    if (!type.isHidden()) {
      return type.getName().replace('.', '/');
    }
    String alias = LoadedClasses.stableName(type);
    // Two method references to one method have the same code.
    while (classes.containsKey(alias)) {
      alias += "$";
    }
    return alias;
  }

  private void learnLoader(Class<?> type) {
    for (Class<?> sample : samples) {
      if (descendsFrom(sample.getClassLoader(), type.getClassLoader())) {
        return;
      }
    }
    samples.add(0, type);
  }

  private static boolean descendsFrom(ClassLoader loader, ClassLoader ancestor) {
    return loader == ancestor || (loader != null && descendsFrom(loader.getParent(), ancestor));
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    } catch (LinkageError e) {
      throw new KernelRefusedException("cannot load " + name.replace('/', '.') + ": " + e, e);
    }
  }
}
