import java.util.Arrays;
import java.util.Random;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.Grid;

/**
 * Multiplies square matrices of any size. Each group loads a tile of both into local memory, so it
 * reads each element once where a plain loop would read it sixteen times.
 *
 * <p>Argument: the size.
 */
public final class TiledMatmul {
  private static final int TILE = 16;

  private TiledMatmul() {}

  private static float[] multiply(Accelerator gpu, float[] a, float[] b, int n) {
    float[] c = new float[n * n];
    gpu.launch(
        Grid.of(n, n).roundedUpToGroups(TILE, TILE),
        item -> {
          float[] tileOfA = item.localFloats(TILE * TILE);
          float[] tileOfB = item.localFloats(TILE * TILE);
          int x = item.localId(0);
          int y = item.localId(1);
          int column = item.globalId(0);
          int row = item.globalId(1);
          float sum = 0;
          for (int start = 0; start < n; start += TILE) {
            tileOfA[y * TILE + x] = row < n && start + x < n ? a[row * n + start + x] : 0;
            tileOfB[y * TILE + x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
            item.barrier();
            for (int k = 0; k < TILE; k++) {
              sum += tileOfA[y * TILE + k] * tileOfB[k * TILE + x];
            }
            item.barrier();
          }
          if (row < n && column < n) {
            c[row * n + column] = sum;
          }
        });
    return c;
  }

  public static void main(String[] args) {
    int n = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    Random random = new Random(1);
    float[] a = new float[n * n];
    float[] b = new float[n * n];
    for (int i = 0; i < n * n; i++) {
      a[i] = random.nextFloat();
      b[i] = random.nextFloat();
    }
    float[] expected = new float[n * n];
    for (int row = 0; row < n; row++) {
      for (int k = 0; k < n; k++) {
        for (int column = 0; column < n; column++) {
          expected[row * n + column] += a[row * n + k] * b[k * n + column];
        }
      }
    }
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      boolean same = Arrays.equals(expected, multiply(gpu, a, b, n));
      System.out.println("the product has the bits of Java's loop: " + same);
    }
  }
}
