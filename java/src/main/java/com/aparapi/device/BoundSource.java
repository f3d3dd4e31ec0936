package com.aparapi.device;

import com.aparapi.opencl.OpenCL;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;

/** Finds or generates the OpenCL C of a bound interface. */
final class BoundSource {
  private BoundSource() {}

  /** The interface's own source if it has one, then a kernel for each method that has a body. */
  static String of(Class<?> type, List<Method> methods) {
    StringBuilder source = new StringBuilder();
    OpenCL.Source text = type.getAnnotation(OpenCL.Source.class);
    if (text != null) {
      source.append(text.value()).append('\n');
    }
    OpenCL.Resource resource = type.getAnnotation(OpenCL.Resource.class);
    if (resource != null) {
      source.append(read(open(type, resource.value()))).append('\n');
    }
    for (Method method : methods) {
      OpenCL.Kernel body = method.getAnnotation(OpenCL.Kernel.class);
      if (body != null) {
        StringJoiner header =
            new StringJoiner(", ", "__kernel void " + method.getName() + "(", ")\n");
        for (BoundParameter parameter : BoundParameter.of(method)) {
          header.add(parameter.declaration());
        }
        source.append(header).append(body.value()).append('\n');
      }
    }
    if (source.isEmpty() && !methods.isEmpty()) {
      throw new IllegalArgumentException(
          type.getName()
              + " has no OpenCL C: give it @Source or @Resource, or its methods @Kernel");
    }
    return source.toString();
  }

  static String read(InputStream stream) {
    try (stream) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read the OpenCL C source", e);
    }
  }

  /** Looks from the root of the class path, then beside the interface. */
  private static InputStream open(Class<?> type, String name) {
    InputStream stream = type.getResourceAsStream("/" + name);
    if (stream == null) {
      stream = type.getResourceAsStream(name);
    }
    if (stream == null) {
      throw new IllegalArgumentException(
          "the resource " + name + " of " + type.getName() + " does not exist");
    }
    return stream;
  }
}
