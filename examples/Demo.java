import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jvm2spirv.Accelerator;

/**
 * Runs three Aparapi kernels and one lambda, checks each against plain Java, and prints where it
 * ran and how fast.
 *
 * <p>Arguments: the PNG to write, and its width.
 */
public final class Demo {
  private static final int TIMED_RUNS = 5;

  /** Sums each 32 values by a tree in local memory. */
  static final class GroupSums extends Kernel {
    final float[] values = new float[128];
    final float[] sums = new float[4];
    @Local final float[] tree = new float[32];

    @Override
    public void run() {
      int me = getLocalId();
      tree[me] = values[getGlobalId()];
      for (int half = 16; half > 0; half /= 2) {
        localBarrier();
        if (me < half) {
          tree[me] += tree[me + half];
        }
      }
      if (me == 0) {
        sums[getGroupId()] = tree[0];
      }
    }
  }

  /** Writes its ids if a boolean field says so. */
  static final class Ids extends Kernel {
    final int[] ids = new int[10];
    boolean enabled = true;

    @Override
    public void run() {
      ids[getGlobalId()] = enabled ? getGlobalId() : 0;
    }
  }

  /** Finds the maximum of each row of a matrix, with a group to a row. */
  static final class RowMaxima extends Kernel {
    static final int ROWS = 1000;
    static final int COLUMNS = 90;
    static final int GROUP = 64;

    final float[] matrix = new float[ROWS * COLUMNS];
    final float[] maxima = new float[ROWS];
    @Local final float[] candidates = new float[GROUP];

    @Override
    public void run() {
      int me = getLocalId();
      candidates[me] = maximum(getGroupId(), me, GROUP);
      localBarrier();
      if (me == 0) {
        float best = Float.NEGATIVE_INFINITY;
        for (float candidate : candidates) {
          best = Math.max(best, candidate);
        }
        maxima[getGroupId()] = best;
      }
    }

    float maximum(int row, int first, int step) {
      float best = Float.NEGATIVE_INFINITY;
      for (int column = first; column < COLUMNS; column += step) {
        best = Math.max(best, matrix[row * COLUMNS + column]);
      }
      return best;
    }
  }

  private Demo() {}

  private static void groupSums() {
    GroupSums kernel = new GroupSums();
    for (int i = 0; i < kernel.values.length; i++) {
      kernel.values[i] = i % 32;
    }
    time("Sums in local memory", kernel, Range.create(128, 32));
    check(
        Arrays.equals(kernel.sums, new float[] {496, 496, 496, 496}), Arrays.toString(kernel.sums));
  }

  private static void ids() {
    Ids kernel = new Ids();
    time("A boolean field", kernel, Range.create(10));
    int[] enabled = kernel.ids.clone();
    kernel.enabled = false;
    kernel.execute(10);
    check(
        Arrays.equals(enabled, IntStream.range(0, 10).toArray())
            && Arrays.equals(kernel.ids, new int[10]),
        Arrays.toString(enabled) + ", and zeros once it is false");
  }

  private static void rowMaxima() {
    RowMaxima kernel = new RowMaxima();
    Random random = new Random(1);
    for (int i = 0; i < kernel.matrix.length; i++) {
      kernel.matrix[i] = random.nextFloat();
    }
    time("Row maxima", kernel, Range.create(RowMaxima.ROWS * RowMaxima.GROUP, RowMaxima.GROUP));
    check(
        IntStream.range(0, RowMaxima.ROWS)
            .allMatch(r -> kernel.maxima[r] == kernel.maximum(r, 0, 1)),
        "all 1000 rows agree with Java");
  }

  private static void picture(File file, int width) throws IOException {
    Mandelbrot picture = new Mandelbrot(width);
    double device;
    try (Accelerator gpu = Accelerator.best()) {
      device =
          time(
              "Mandelbrot, " + width + " x " + picture.height,
              () -> gpu.range(picture.height, width).forEach(picture::draw),
              gpu::name);
    }
    Mandelbrot reference = new Mandelbrot(width);
    double streams =
        medianMillis(
            () ->
                IntStream.range(0, reference.pixels.length)
                    .parallel()
                    .forEach(i -> reference.draw(i / width, i % width)));
    System.out.printf(
        "  %.1f times the speed of parallel streams, which take %.3f ms on %d cores%n",
        streams / device, streams, Runtime.getRuntime().availableProcessors());
    check(Arrays.equals(picture.pixels, reference.pixels), "every pixel is Java's");
    picture.save(file);
  }

  private static void time(String title, Kernel kernel, Range range) {
    time(title, () -> kernel.execute(range), () -> name(kernel.getTargetDevice()));
  }

  private static double time(String title, Runnable launch, Supplier<String> where) {
    System.out.print(title);
    double first = millis(launch);
    double steady = medianMillis(launch);
    System.out.printf(
        ", on %s%n  %.3f ms a run (%.0f ms for the first, which compiles)%n",
        where.get(), steady, first);
    return steady;
  }

  private static String name(Device device) {
    return device instanceof OpenCLDevice openCl ? openCl.getName() : "Java threads";
  }

  private static double medianMillis(Runnable work) {
    return IntStream.range(0, TIMED_RUNS)
        .mapToDouble(run -> millis(work))
        .sorted()
        .toArray()[TIMED_RUNS / 2];
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static void check(boolean right, String result) {
    if (!right) {
      throw new AssertionError("this does not hold: " + result);
    }
    System.out.println("  ok: " + result);
  }

  public static void main(String[] args) throws IOException {
    groupSums();
    ids();
    rowMaxima();
    picture(
        new File(args.length > 0 ? args[0] : "mandelbrot.png"),
        args.length > 1 ? Integer.parseInt(args[1]) : 1280);
  }
}
