import com.aparapi.Range;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Random;

/** Launches the random kernels: in the model alone, or on a device against the model. */
public final class Launches {
  private static final int[] EXTREMES = {
    Integer.MAX_VALUE, Integer.MAX_VALUE - 1, Integer.MIN_VALUE, Integer.MIN_VALUE + 1, 1 << 30, -1, 0, -5
  };

  public static void main(String[] arguments) throws ReflectiveOperationException {
    for (int number = 0; number < Integer.parseInt(arguments[1]); number++) {
      if (arguments[0].equals("device")) {
        compare(number);
      } else {
        describe(number);
      }
    }
  }

  private static IndexModel model(int number, int n, int m) throws ReflectiveOperationException {
    var model = (IndexModel) Class.forName("M" + number).getDeclaredConstructor().newInstance();
    model.n = n;
    model.m = m;
    return model;
  }

  private static int scalar(Random random) {
    return random.nextInt(5) == 0 ? EXTREMES[random.nextInt(EXTREMES.length)] : 1 + random.nextInt(12);
  }

  private static IntSummaryStatistics written(IndexModel model) {
    return model.out.keySet().stream().mapToInt(i -> i).summaryStatistics();
  }

  private static String extent(IntSummaryStatistics indices) {
    return "[" + indices.getMin() + "," + indices.getMax() + "," + indices.getCount() + "]";
  }

  /** Prints what each launch touches, as JSON. */
  private static void describe(int number) throws ReflectiveOperationException {
    Random random = new Random(number);
    for (int launch = 0; launch < 60; launch++) {
      IndexModel model = model(number, scalar(random), scalar(random));
      int width = 1 + random.nextInt(24);
      int height = 1 + random.nextInt(3);
      int first = random.nextBoolean() ? 0 : random.nextInt(width);
      int last = first == 0 ? width - 1 : first + random.nextInt(width - first);
      try {
        boolean passed = model.run(first, last, width, height);
        System.out.printf(
            "[%d,%d,%d,%d,%d,%d,%d,%b,%s,%s,%s]%n", number, model.n, model.m, width, height, first, last,
            passed, extent(model.a), extent(model.b), extent(written(model)));
      } catch (IndexModel.TooLong e) {
        continue;
      }
    }
  }

  /** An array with just the elements that are touched, or null if that is too many. */
  private static int[] array(IntSummaryStatistics indices) {
    long length = indices.getCount() == 0 ? 0 : (long) indices.getMax() - indices.getMin() + 1;
    if (length > 1 << 20) {
      return null;
    }
    // Some slack lets the launch pass the host's test where that is not exact.
    int[] array = new int[(int) length + 2 * slack];
    Arrays.setAll(array, i -> IndexModel.element(i - base(indices)));
    return array;
  }

  private static int slack;

  private static int base(IntSummaryStatistics indices) {
    return slack - (indices.getCount() == 0 ? 0 : indices.getMin());
  }

  private static void compare(int number) throws ReflectiveOperationException {
    Random random = new Random(number);
    var kernel = (IndexKernel) Class.forName("K" + number).getDeclaredConstructor().newInstance();
    for (int launch = 0; launch < 6; launch++) {
      IndexModel model = model(number, 30 + random.nextInt(20), 1 + random.nextInt(9));
      int width = 256 + random.nextInt(100);
      int height = 4 + random.nextInt(4);
      try {
        if (model.run(0, width - 1, width, height)) {
          slack = launch == 5 ? 0 : 1 << 18;
          compare(kernel, model, Range.create2D(width, height));
        }
      } catch (IndexModel.TooLong e) {
        continue;
      }
    }
    kernel.dispose();
  }

  private static void compare(IndexKernel kernel, IndexModel model, Range range) {
    kernel.n = model.n;
    kernel.m = model.m;
    kernel.a = array(model.a);
    kernel.b = array(model.b);
    kernel.out = array(written(model));
    if (kernel.a == null || kernel.b == null) {
      return;
    }
    kernel.baseA = base(model.a);
    kernel.baseB = base(model.b);
    kernel.baseOut = base(written(model));
    int[] expected = kernel.out.clone();
    model.out.forEach((i, value) -> expected[kernel.baseOut + i] = value);
    kernel.execute(range);
    int wrong = Arrays.mismatch(expected, kernel.out);
    String name = kernel.getClass().getName();
    if (wrong >= 0) {
      throw new AssertionError(name + " differs at " + (wrong - kernel.baseOut) + " in " + range);
    }
    System.out.println(name + " agrees");
  }
}
