package bench;

import com.aparapi.Range;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The hand-written kernels, built by nvcc and run by {@code native/kernels.cu}. */
public final class Cuda {
  private final Session session;
  private final Path program;
  private Sample lastSample;

  Cuda(Session session) throws IOException, InterruptedException {
    this.session = session;
    program = build(session, "kernels", "--use_fast_math");
  }

  /** Whether the device is NVIDIA's and nvcc is installed. */
  public static boolean isAvailable(Session session) {
    return session.device().format().equals("PTX") && nvcc() != null;
  }

  /** Builds {@code native/NAME.cu}, and gives the program. */
  public static Path build(Session session, String name, String... options)
      throws IOException, InterruptedException {
    Path program = session.scratch().resolve(name);
    List<String> command =
        new ArrayList<>(
            List.of(nvcc(), "-O3", "-std=c++17", "-arch=native", "-o", program.toString()));
    command.addAll(List.of(options));
    command.add(session.home().resolve("native/" + name + ".cu").toString());
    Child.run(session, new ProcessBuilder(command));
    return program;
  }

  /** The kernel's time in its best groups. */
  Sample measure(Workload workload, List<Object> expected) {
    workload.verify("CUDA", expected, () -> runThroughFiles(workload));
    return lastSample;
  }

  private void runThroughFiles(Workload workload) {
    Range range = workload.range();
    String groups =
        OpenClKernel.groupsWithin(workload, session.device().maxGroupSize()).stream()
            .map(group -> group[0] + "x" + group[1])
            .collect(Collectors.joining(" "));
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                workload.handWritten().name(),
                range.getGlobalSize(0) + "x" + range.getGlobalSize(1),
                groups));
    Map<Object, ByteBuffer> files = new IdentityHashMap<>();
    List<Path> paths = new ArrayList<>();
    try {
      for (Object argument : workload.handWritten().arguments()) {
        if (argument instanceof Number number) {
          command.add(String.valueOf(OpenClKernel.bitsOf(number)));
        } else {
          Path path = Files.createTempFile(session.scratch(), "array", null).toAbsolutePath();
          paths.add(path);
          command.add(path.toString());
          files.put(argument, map(path, 4L * Array.getLength(argument)));
        }
      }
      files.forEach(Cuda::store);
      lastSample = Child.sample(session, new ProcessBuilder(command));
      files.forEach(Cuda::load);
      for (Path path : paths) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ByteBuffer map(Path path, long size) throws IOException {
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, size).order(ByteOrder.nativeOrder());
    }
  }

  private static void store(Object array, ByteBuffer file) {
    if (array instanceof float[] floats) {
      file.asFloatBuffer().put(floats);
    } else {
      file.asIntBuffer().put((int[]) array);
    }
  }

  private static void load(Object array, ByteBuffer file) {
    if (array instanceof float[] floats) {
      file.asFloatBuffer().get(floats);
    } else {
      file.asIntBuffer().get((int[]) array);
    }
  }

  private static String nvcc() {
    String onPath = Child.find("nvcc");
    Path usual = Path.of("/usr/local/cuda/bin/nvcc");
    return onPath == null && Files.isExecutable(usual) ? usual.toString() : onPath;
  }
}
