package com.aparapi.device;

import com.aparapi.ProfileInfo;
import com.aparapi.Range;
import com.aparapi.exception.AparapiJNIException;
import com.aparapi.internal.core.CoreDevices;
import com.aparapi.internal.core.CoreRanges;
import com.aparapi.internal.core.ProfileSteps;
import com.aparapi.opencl.OpenCL;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jvm2spirv.core.LaunchProfile;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.jni.NativeDevice;
import org.jvm2spirv.core.jni.NativeException;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.jni.Program;

/** Implements an {@link OpenCL} interface with kernels in OpenCL C. */
final class BoundProgram implements InvocationHandler {
  private record BoundKernel(Program program, int rangePosition, List<BoundParameter> parameters) {}

  /** The methods of {@link OpenCL}, which an interface may declare again. */
  private static final Set<String> NOT_KERNELS =
      Set.of("put", "get", "begin", "end", "dispose", "getProfileInfo");

  private final OpenCLDevice device;
  private final Class<?> type;
  private final Map<Method, BoundKernel> kernels = new HashMap<>();
  private volatile List<ProfileInfo> lastSteps = List.of();
  private volatile boolean disposed;

  private BoundProgram(OpenCLDevice device, Class<?> type) {
    this.device = device;
    this.type = type;
  }

  /** With a null source, takes it from the annotations. */
  static <T> T bind(OpenCLDevice device, Class<T> type, String source) {
    BoundProgram handler = new BoundProgram(device, type);
    T proxy =
        type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    List<Method> methods = kernelMethods(type);
    String text = source == null ? BoundSource.of(type, methods) : source;
    for (Method method : methods) {
      handler.build(method, text);
    }
    return proxy;
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        default -> type.getName() + " on " + device.getShortDescription();
      };
    }
    if (method.isDefault()) {
      return invokeDefault(proxy, method, arguments);
    }
    if (disposed) {
      throw new IllegalStateException("this " + type.getName() + " has been disposed");
    }
    BoundKernel kernel = kernels.get(method);
    if (kernel != null) {
      launch(kernel, arguments);
    } else if (method.getName().equals("getProfileInfo")) {
      return new ArrayList<>(lastSteps);
    } else if (method.getName().equals("dispose")) {
      dispose();
    }
    return method.getReturnType().isInstance(proxy) ? proxy : null;
  }

  private static Object invokeDefault(Object proxy, Method method, Object[] arguments)
      throws Throwable {
    Class<?> owner = method.getDeclaringClass();
    if (method.canAccess(proxy)) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    BoundProgram.class.getModule().addReads(owner.getModule());
    return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
        .unreflectSpecial(method, owner)
        .asFixedArity()
        .bindTo(proxy)
        .invokeWithArguments(arguments);
  }

  private static List<Method> kernelMethods(Class<?> type) {
    List<Method> methods = new ArrayList<>();
    for (Method method : type.getMethods()) {
      if (!Modifier.isAbstract(method.getModifiers())) {
        continue;
      }
      if (rangePosition(method) >= 0) {
        methods.add(method);
      } else if (!NOT_KERNELS.contains(method.getName())) {
        throw new IllegalArgumentException("cannot bind " + method + ": it takes no Range");
      }
    }
    return methods;
  }

  private static int rangePosition(Method method) {
    return List.of(method.getParameterTypes()).indexOf(Range.class);
  }

  private void build(Method method, String source) {
    List<BoundParameter> parameters = BoundParameter.of(method);
    Program.Parameter[] kinds =
        parameters.stream().map(BoundParameter::kind).toArray(Program.Parameter[]::new);
    NativeDevice driver = CoreDevices.resolve(device).driver();
    try {
      Program program = Program.fromSource(driver, source, "", method.getName(), kinds);
      kernels.put(method, new BoundKernel(program, rangePosition(method), parameters));
    } catch (NativeException e) {
      dispose();
      throw new AparapiJNIException(
          "cannot bind " + type.getName() + "." + method.getName() + ": " + e.getMessage(), e);
    }
  }

  private void launch(BoundKernel kernel, Object[] arguments) {
    long start = System.nanoTime();
    WorkRange items = CoreRanges.of((Range) arguments[kernel.rangePosition()]);
    NativeLaunch launch =
        new NativeLaunch(kernel.program())
            .range(items.dimensions(), items.sizeX(), items.sizeY(), items.sizeZ())
            .groups(items.groupX(), items.groupY(), items.groupZ())
            .copy(!device.isSharedMemory());
    for (int argument = 0; argument < kernel.parameters().size(); argument++) {
      kernel.parameters().get(argument).set(launch, argument, arguments);
    }
    try {
      Outcome cost = launch.run();
      LaunchProfile profile =
          new LaunchProfile(
              0,
              0,
              cost.uploadNanos(),
              cost.kernelNanos(),
              cost.downloadNanos(),
              System.nanoTime() - start,
              cost.bytesUploaded(),
              cost.bytesDownloaded());
      lastSteps = ProfileSteps.of(profile, start);
    } catch (NativeException e) {
      throw new AparapiJNIException(e.getMessage(), e);
    }
  }

  private void dispose() {
    disposed = true;
    for (BoundKernel kernel : kernels.values()) {
      kernel.program().close();
    }
  }
}
