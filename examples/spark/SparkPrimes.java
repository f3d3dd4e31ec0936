import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jvm2spirv.Accelerator;

/**
 * Counts primes on a Spark cluster, with a kernel inside {@code mapPartitions}.
 *
 * <p>Argument: the number below which to count.
 */
public final class SparkPrimes {
  private static final int PARTITIONS = 16;

  /** What a partition found, and where. */
  record Count(long primes, String place) implements Serializable {}

  /**
   * A static field is never serialised, so each executor makes one accelerator, when its first task
   * needs it. Its tasks share the device's context and the compiled kernel.
   */
  private static final class Executor {
    static final Accelerator GPU = Accelerator.best();
    static final String PLACE = GPU.name() + " in process " + ProcessHandle.current().pid();

    private Executor() {}
  }

  private SparkPrimes() {}

  private static boolean isPrime(int number) {
    for (int divisor = 2; divisor <= number / divisor; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return number >= 2;
  }

  /** Gathers the partition into an array, so that it takes one launch. */
  private static Iterator<Count> count(Iterator<Integer> partition) {
    IntStream.Builder builder = IntStream.builder();
    partition.forEachRemaining(builder::add);
    int[] numbers = builder.build().toArray();
    long primes = Executor.GPU.range(numbers.length).filter(i -> isPrime(numbers[i])).count();
    return List.of(new Count(primes, Executor.PLACE)).iterator();
  }

  public static void main(String[] args) {
    int limit = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("primes"))) {
      List<Integer> numbers = IntStream.range(0, limit).boxed().toList();
      List<Count> counts =
          spark.parallelize(numbers, PARTITIONS).mapPartitions(SparkPrimes::count).collect();
      counts.stream()
          .map(Count::place)
          .distinct()
          .forEach(place -> System.out.println("on " + place));
      System.out.println("primes: " + counts.stream().mapToLong(Count::primes).sum());
    }
  }
}
