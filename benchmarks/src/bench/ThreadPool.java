package bench;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The Java thread-pool device beside parallel streams. Both call one body for each work-item. */
final class ThreadPool {
  private ThreadPool() {}

  static void run(Session session) {
    int length = 1 << session.scale().pick(18, 24, 24);
    float[] x = Workload.noise(length, 1, -1, 1);
    float[] y = Workload.noise(length, 2, -1, 1);
    float[] sums = new float[length];
    compare(session, "saxpy", sums, i -> sums[i] = 2 * x[i] + y[i]);

    int n = session.scale().pick(128, 512, 512);
    float[] product = new float[n * n];
    compare(
        session,
        "matmul",
        product,
        i -> {
          int row = i / n;
          int column = i % n;
          float sum = 0;
          for (int k = 0; k < n; k++) {
            sum += x[row * n + k] * y[k * n + column];
          }
          product[i] = sum;
        });
  }

  private static void compare(Session session, String name, float[] out, IntConsumer body) {
    Kernel kernel =
        new Kernel() {
          @Override
          public void run() {
            body.accept(getGlobalId());
          }
        };
    kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
    Runnable streams = () -> IntStream.range(0, out.length).parallel().forEach(body);
    Runnable pool = () -> kernel.execute(out.length);
    streams.run();
    float[] expected = out.clone();
    Arrays.fill(out, 0);
    pool.run();
    if (!Arrays.equals(expected, out)) {
      throw new IllegalStateException("the thread pool got " + name + " wrong");
    }
    Race race = new Race(session.scale());
    race.add(name + ", parallel streams", streams).add(name + ", thread pool", pool);
    session.report().add("The thread-pool device", race.run());
  }
}
