package bench;

import com.aparapi.Range;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jvm2spirv.core.jni.DeviceBuffer;
import org.jvm2spirv.core.jni.LimitException;
import org.jvm2spirv.core.jni.NativeLaunch;
import org.jvm2spirv.core.jni.Program;

/** A workload's hand-written kernel, with its data on the device, in its best groups. */
final class OpenClKernel implements AutoCloseable {
  private final Program program;
  private final NativeLaunch launch;
  private final Map<Object, DeviceBuffer> buffers = new IdentityHashMap<>();

  OpenClKernel(Session session, Workload workload) throws IOException {
    Workload.HandWritten kernel = workload.handWritten();
    Object[] arguments = kernel.arguments();
    Program.Parameter[] kinds = new Program.Parameter[arguments.length];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] =
          arguments[i] instanceof Integer
              ? Program.Parameter.INT
              : arguments[i] instanceof Float
                  ? Program.Parameter.FLOAT
                  : Program.Parameter.READ_WRITE;
    }
    String source = Files.readString(session.home().resolve("kernels/" + kernel.name() + ".cl"));
    program =
        Program.fromSource(
            session.device().driver(), source, "-cl-fast-relaxed-math", kernel.name(), kinds);
    Range range = workload.range();
    launch =
        new NativeLaunch(program)
            .range(range.getDims(), range.getGlobalSize(0), range.getGlobalSize(1), 1)
            .timed(true);
    for (int i = 0; i < kinds.length; i++) {
      if (arguments[i] instanceof Number number) {
        launch.setValue(i, bitsOf(number));
      } else {
        buffers.put(
            arguments[i], new DeviceBuffer(program.device(), 4L * Array.getLength(arguments[i])));
        launch.setBuffer(i, buffers.get(arguments[i]));
      }
    }
    upload();
    chooseGroup(groupsWithin(workload, session.device().maxGroupSize()), session.scale());
  }

  /** The workload's candidates that divide its range and have at most that many items. */
  static List<int[]> groupsWithin(Workload workload, int limit) {
    Range range = workload.range();
    List<int[]> groups = new ArrayList<>();
    for (int[] group : workload.handWritten().groups()) {
      if (group[0] * group[1] <= limit
          && range.getGlobalSize(0) % group[0] == 0
          && range.getGlobalSize(1) % group[1] == 0) {
        groups.add(group);
      }
    }
    return groups;
  }

  static int bitsOf(Number scalar) {
    return scalar instanceof Float real ? Float.floatToRawIntBits(real) : scalar.intValue();
  }

  /** The kernel's time in nanoseconds. */
  long run() {
    return launch.run().kernelNanos();
  }

  void runWithTransfers() {
    upload();
    run();
    buffers.forEach((array, buffer) -> buffer.read(0, array, 0, buffer.size()));
  }

  @Override
  public void close() {
    buffers.values().forEach(DeviceBuffer::close);
    program.close();
  }

  private void upload() {
    buffers.forEach((array, buffer) -> buffer.write(0, array, 0, buffer.size()));
  }

  private void chooseGroup(List<int[]> groups, Scale scale) {
    int[] best = null;
    long bestNanos = Long.MAX_VALUE;
    for (int[] group : groups) {
      long nanos = bestTime(group, scale.pick(2, 4, 5));
      if (nanos < bestNanos) {
        bestNanos = nanos;
        best = group;
      }
    }
    launch.groups(best[0], best[1], 1);
  }

  private long bestTime(int[] group, int attempts) {
    launch.groups(group[0], group[1], 1);
    try {
      return LongStream.generate(this::run).limit(attempts).min().orElseThrow();
    } catch (LimitException tooLarge) {
      return Long.MAX_VALUE;
    }
  }
}
