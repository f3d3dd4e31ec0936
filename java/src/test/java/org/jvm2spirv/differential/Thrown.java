package org.jvm2spirv.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What must agree between the JVM's exception and a device's.
 *
 * @param heading the class and message, with those of the causes
 * @param frames the kernel's own frames, from the throw down to {@code run}
 */
public record Thrown(String heading, List<String> frames) {
  private static final List<String> LIBRARIES =
      List.of("java.", "jdk.", "com.aparapi.", "org.jvm2spirv.core.");

  /** The JVM numbers the class of a lambda anew in each run. */
  private static final Pattern LAMBDA_SUFFIX = Pattern.compile("(?<=[$]{2}Lambda)\\S+");

  static Thrown of(Throwable exception) {
    StringBuilder heading = new StringBuilder(exception.toString());
    for (Throwable cause = exception.getCause(); cause != null; cause = cause.getCause()) {
      heading.append(", caused by ").append(cause);
    }
    String text = LAMBDA_SUFFIX.matcher(heading).replaceAll("");
    return new Thrown(text, kernelFrames(exception.getStackTrace()));
  }

  /** Leaves out the frames of a method that calls itself, which is a loop on a device. */
  private static List<String> kernelFrames(StackTraceElement[] trace) {
    List<String> frames = new ArrayList<>();
    String previous = "";
    for (StackTraceElement frame : trace) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      if (!method.equals(previous) && LIBRARIES.stream().noneMatch(method::startsWith)) {
        frames.add(method + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")");
      }
      if (frame.getMethodName().equals("run")) {
        break;
      }
      previous = method;
    }
    return frames;
  }

  @Override
  public String toString() {
    return heading + " at " + String.join(", ", frames);
  }
}
