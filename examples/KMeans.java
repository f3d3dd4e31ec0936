import java.util.Random;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.IntArray;
import org.jvm2spirv.StructArray;

/**
 * Finds four clusters among points. One launch labels the points, and a reduction over records sums
 * each cluster; only the centres travel.
 *
 * <p>Argument: the number of points.
 */
public final class KMeans {
  private static final int CLUSTERS = 4;

  record Point(int x, int y) {
    int squaredDistance(Point p) {
      return (x - p.x) * (x - p.x) + (y - p.y) * (y - p.y);
    }
  }

  record Sum(long x, long y, int count) {
    Sum plus(Sum s) {
      return new Sum(x + s.x, y + s.y, count + s.count);
    }
  }

  private KMeans() {}

  private static int nearest(Point point, Point[] centres) {
    int best = 0;
    for (int k = 1; k < centres.length; k++) {
      if (point.squaredDistance(centres[k]) < point.squaredDistance(centres[best])) {
        best = k;
      }
    }
    return best;
  }

  /** Moves each centre to the mean of its points, and says whether any moved. */
  private static boolean improve(
      Accelerator gpu, StructArray<Point> points, IntArray labels, Point[] centres) {
    gpu.range(points.length()).forEach(i -> labels.set(i, nearest(points.get(i), centres)));
    boolean moved = false;
    for (int k = 0; k < centres.length; k++) {
      int label = k;
      Sum sum =
          gpu.range(points.length())
              .filter(i -> labels.get(i) == label)
              .mapToObj(i -> new Sum(points.get(i).x, points.get(i).y, 1))
              .reduce(new Sum(0, 0, 0), Sum::plus);
      if (sum.count > 0) {
        Point mean = new Point((int) (sum.x / sum.count), (int) (sum.y / sum.count));
        moved |= !mean.equals(centres[k]);
        centres[k] = mean;
      }
    }
    return moved;
  }

  public static void main(String[] args) {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      StructArray<Point> points = gpu.structs(Point.class, count);
      Random random = new Random(1);
      for (int i = 0; i < count; i++) {
        int x = (int) random.nextGaussian(i % 2 * 1000, 250);
        int y = (int) random.nextGaussian(i / 2 % 2 * 1000, 250);
        points.set(i, new Point(x, y));
      }
      IntArray labels = gpu.ints(count);
      Point[] centres = points.slice(0, CLUSTERS).toArray();
      int rounds = 1;
      while (rounds < 100 && improve(gpu, points, labels, centres)) {
        rounds++;
      }
      System.out.println("after " + rounds + " rounds:");
      for (Point centre : centres) {
        System.out.println(centre);
      }
    }
  }
}
