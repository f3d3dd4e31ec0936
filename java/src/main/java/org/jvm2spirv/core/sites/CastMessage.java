package org.jvm2spirv.core.sites;

import java.lang.module.ModuleDescriptor;

/** Words the message of a failed cast as HotSpot does. */
final class CastMessage {
  private CastMessage() {}

  static String of(Class<?> from, Class<?> to) {
    return of(from.getName(), from, to);
  }

  /** For a lambda that the kernel made, whose class exists only in the compiler. */
  static String ofLambda(Class<?> maker, Class<?> to) {
    return of(maker.getName() + "$$Lambda", maker, to);
  }

  private static String of(String name, Class<?> from, Class<?> to) {
    String places =
        from.getModule() == to.getModule()
            ? name + " and " + to.getName() + " are in " + place(from)
            : name + " is in " + place(from) + "; " + to.getName() + " is in " + place(to);
    return "class " + name + " cannot be cast to class " + to.getName() + " (" + places + ")";
  }

  private static String place(Class<?> type) {
    return module(type.getModule()) + " of loader " + loader(type.getClassLoader());
  }

  private static String module(Module module) {
    if (!module.isNamed()) {
      return "unnamed module";
    }
    ModuleDescriptor descriptor = module.getDescriptor();
    boolean ofJdk = module.getName().startsWith("java.") || module.getName().startsWith("jdk.");
    boolean versioned = !ofJdk && descriptor.rawVersion().isPresent();
    return "module " + module.getName() + (versioned ? "@" + descriptor.rawVersion().get() : "");
  }

  private static String loader(ClassLoader loader) {
    if (loader == null) {
      return "'bootstrap'";
    }
    String className = loader.getClass().getName();
    String name = loader.getName() != null ? "'" + loader.getName() + "'" : className;
    return className.startsWith("jdk.internal.loader.ClassLoaders$")
        ? name
        : name + " @" + Integer.toHexString(System.identityHashCode(loader));
  }
}
