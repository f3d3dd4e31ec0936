package com.aparapi.device;

import com.aparapi.Range;
import com.aparapi.opencl.OpenCL;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Program;

/** A parameter of a bound method, other than its range. */
final class BoundParameter {
  private record Primitive(String name, int bytes, Program.Parameter scalar) {}

  private static final Map<Class<?>, Primitive> PRIMITIVES =
      Map.of(
          boolean.class, new Primitive("char", 1, Program.Parameter.BYTE),
          byte.class, new Primitive("char", 1, Program.Parameter.BYTE),
          char.class, new Primitive("ushort", 2, Program.Parameter.SHORT),
          short.class, new Primitive("short", 2, Program.Parameter.SHORT),
          int.class, new Primitive("int", 4, Program.Parameter.INT),
          long.class, new Primitive("long", 8, Program.Parameter.LONG),
          float.class, new Primitive("float", 4, Program.Parameter.FLOAT),
          double.class, new Primitive("double", 8, Program.Parameter.DOUBLE));

  private final int position;
  private final boolean isArray;
  private final Primitive primitive;
  private String name;
  private String space = "__global";

  // A write-only array is copied in as well, so that the elements that the kernel skips survive.
  private Program.Parameter buffer = Program.Parameter.READ_WRITE;

  private BoundParameter(Parameter parameter, int position) {
    Class<?> type = parameter.getType();
    this.position = position;
    isArray = type.isArray();
    primitive = PRIMITIVES.get(isArray ? type.getComponentType() : type);
    if (primitive == null) {
      throw new IllegalArgumentException(
          "cannot bind "
              + parameter.getDeclaringExecutable()
              + ": a "
              + type.getTypeName()
              + " is not a primitive or an array of primitives");
    }
    name = parameter.getName();
    for (Annotation annotation : parameter.getAnnotations()) {
      apply(annotation);
    }
  }

  static List<BoundParameter> of(Method method) {
    List<BoundParameter> bound = new ArrayList<>();
    Parameter[] parameters = method.getParameters();
    for (int position = 0; position < parameters.length; position++) {
      if (parameters[position].getType() != Range.class) {
        bound.add(new BoundParameter(parameters[position], position));
      }
    }
    return bound;
  }

  Program.Parameter kind() {
    return isArray ? buffer : primitive.scalar();
  }

  String declaration() {
    return isArray ? space + " " + primitive.name() + " *" + name : primitive.name() + " " + name;
  }

  /** Sets that argument of the launch from the arguments of a Java call. */
  void set(NativeLaunch launch, int argument, Object[] call) {
    Object value = call[position];
    if (!isArray) {
      launch.setValue(argument, bitsOf(value));
    } else if (value == null) {
      throw new NullPointerException("the array " + name + " is null");
    } else if (buffer == Program.Parameter.LOCAL) {
      launch.setLocal(argument, (long) Array.getLength(value) * primitive.bytes());
    } else {
      launch.setArray(argument, value);
    }
  }

  private void apply(Annotation annotation) {
    if (annotation instanceof OpenCL.Arg scalar) {
      name = scalar.value();
    } else if (annotation instanceof OpenCL.GlobalReadWrite readWrite) {
      name = readWrite.value();
    } else if (annotation instanceof OpenCL.GlobalWriteOnly writeOnly) {
      name = writeOnly.value();
    } else if (annotation instanceof OpenCL.GlobalReadOnly readOnly) {
      name = readOnly.value();
      buffer = Program.Parameter.READ;
    } else if (annotation instanceof OpenCL.Constant constant) {
      name = constant.value();
      space = "__constant";
      buffer = Program.Parameter.READ;
    } else if (annotation instanceof OpenCL.Local local) {
      name = local.value();
      space = "__local";
      buffer = Program.Parameter.LOCAL;
    }
  }

  private static long bitsOf(Object scalar) {
    if (scalar instanceof Float number) {
      return Float.floatToRawIntBits(number);
    }
    if (scalar instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    }
    if (scalar instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return scalar instanceof Character character ? character : ((Number) scalar).longValue();
  }
}
