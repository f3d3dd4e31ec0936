package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.jvm2spirv.differential.Twins;

/** A method that ends by calling itself becomes a loop. */
class TailRecursionTest {
  @TestFactory
  Stream<DynamicTest> forms() {
    return Cases.tests(new Twins<>(Forms::new));
  }

  @Test
  void needsNoStack() {
    long[] sums = new long[2];
    Kernel kernel =
        new Kernel() {
          @Override
          public void run() {
            sums[getGlobalId()] = sumTo(5_000_000 + getGlobalId(), 0);
          }

          private long sumTo(int n, long sum) {
            return n == 0 ? sum : sumTo(n - 1, sum + n);
          }
        };
    kernel.execute(2);
    assertArrayEquals(new long[] {12_500_002_500_000L, 12_500_007_500_001L}, sums);
    kernel.dispose();
  }

  record Pair(long a, long b) {}

  /** A list, on which the receiver changes from call to call. */
  record Link(int value, Link next) {
    int find(int wanted, int depth) {
      return value == wanted ? depth : next.find(wanted, depth + 1);
    }
  }

  static final class Forms extends Cases {
    final int[] sorted = {1, 3, 4, 8, 9, 12, 15};
    final int[] other = {2, 7, 1, 8, 2, 8, 1};
    final int[] steps = new int[16];
    final Link[] lists = {new Link(3, new Link(5, new Link(8, null)))};

    Forms() {
      super(11, 16);
    }

    @Override
    protected void reset() {
      Arrays.fill(steps, 0);
    }

    @Override
    public long compute(int number, int i) {
      return switch (number) {
        case 0 -> gcd(360, i * 27);
        case 1 -> search(i, 0, sorted.length);
        case 2 -> collatz(i, i + 1L);
        case 3 -> alternate(sorted, other, i, 0);
        case 4 -> fibonacci(i, new Pair(0, 1)).a();
        case 5 -> gcd(360, 27) + i;
        case 6 -> countDown(3, i);
        case 7 -> contains(i, 0) ? 1 : 0;
        case 8 -> isEven(i) ? 1 : 0;
        case 9 -> digitSum(i * 977, 0);
        default -> lists[0].find(i, 0);
      };
    }

    private static int gcd(int a, int b) {
      return b == 0 ? a : gcd(b, a % b);
    }

    private static int countDown(int n, int sum) {
      return isDone(n) ? sum : countDown(n - 1, sum * 7 + n);
    }

    private static boolean isDone(int n) {
      return n <= 0;
    }

    private boolean contains(int key, int at) {
      return at < sorted.length && (sorted[at] == key || contains(key, at + 1));
    }

    private static boolean isEven(int n) {
      return n == 0 || isOdd(n - 1);
    }

    private static boolean isOdd(int n) {
      return n != 0 && isEven(n - 1);
    }

    private static int digitSum(int n, int sum) {
      int result = sum;
      if (n > 0) {
        result = digitSum(n / 10, sum + n % 10);
      }
      return result;
    }

    private int search(int key, int low, int high) {
      if (low >= high) {
        return ~low;
      }
      int middle = (low + high) >>> 1;
      if (sorted[middle] < key) {
        return search(key, middle + 1, high);
      }
      return sorted[middle] == key ? middle : search(key, low, middle);
    }

    private int collatz(int i, long n) {
      count(i, n);
      return steps[i];
    }

    private void count(int i, long n) {
      if (n != 1) {
        steps[i]++;
        count(i, n % 2 == 0 ? n / 2 : 3 * n + 1);
      }
    }

    private static int alternate(int[] a, int[] b, int n, int sum) {
      return n == 0 ? sum : alternate(b, a, n - 1, sum * 3 + a[n / 2]);
    }

    private static Pair fibonacci(int n, Pair pair) {
      return n == 0 ? pair : fibonacci(n - 1, new Pair(pair.b(), pair.a() + pair.b()));
    }
  }
}
