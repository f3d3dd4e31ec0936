package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.FloatArray;
import org.jvm2spirv.Profile;
import org.jvm2spirv.StructArray;

/** Particles of five floats, two read and one written, as plain objects and as a struct array. */
final class Structs {
  static final class Particle {
    float x;
    float y;
    float z;
    float velocity;
    float mass;
  }

  private Structs() {}

  static void run(Session session) throws IOException, InterruptedException {
    int count = 1 << session.scale().pick(17, 21, 21);
    try (Accelerator gpu = Accelerator.best()) {
      plainObjects(session, gpu, count);
    }
    try (Accelerator gpu = Accelerator.best()) {
      scaling(session, gpu, count);
    }
    try (Accelerator gpu = Accelerator.best()) {
      structArray(session, gpu, count);
    }
  }

  private static void plainObjects(Session session, Accelerator gpu, int count)
      throws IOException, InterruptedException {
    move(gpu, particles(1));
    Particle[] all = particles(count);
    long start = System.nanoTime();
    move(gpu, all);
    double firstMillis = (System.nanoTime() - start) / 1e6;
    verify(count, i -> all[i].x);
    Race race =
        new Race(session.scale())
            .add(
                "parallel streams",
                () ->
                    IntStream.range(0, count)
                        .parallel()
                        .forEach(i -> all[i].x += 0.5f * all[i].velocity))
            .add("jvm2spirv", () -> move(gpu, all));
    session.report().add("A plain array of " + count + " particles", race.run());
    session
        .report()
        .note(
            String.format(
                Locale.ROOT,
                "The first launch, which numbers the objects, took %.0f ms. The host keeps %.1f"
                    + " bytes an object between launches, of which the two columns are 8.",
                firstMillis,
                bytesKept(all)));
  }

  private static void scaling(Session session, Accelerator gpu, int count) {
    Particle[] few = particles(count);
    Particle[] many = particles(10 * count);
    Race race =
        new Race(session.scale())
            .add(count + " particles", () -> move(gpu, few))
            .add(10 * count + " particles", () -> move(gpu, many));
    session.report().add("Ten times the objects", race.run());
  }

  private static void structArray(Session session, Accelerator gpu, int count) {
    StructArray<Particle> structs = gpu.copyOf(particles(count));
    FloatArray x = gpu.floats(count);
    FloatArray velocity = gpu.floats(count);
    IntStream.range(0, count).forEach(i -> velocity.set(i, i % 7));
    Runnable onArrays =
        () -> gpu.range(count).forEach(i -> x.set(i, x.get(i) + 0.5f * velocity.get(i)));
    Runnable onStructs =
        () -> gpu.range(count).forEach(i -> structs.update(i, p -> p.x += 0.5f * p.velocity));
    onArrays.run();
    onStructs.run();
    verify(count, i -> x.get(i));
    verify(count, i -> structs.get(i).x);
    Race race =
        new Race(session.scale())
            .add("resident float arrays", onArrays)
            .add("StructArray", onStructs);
    session.report().add("A StructArray of " + count + " particles", race.run());
    Profile[] last = new Profile[1];
    gpu.onLaunch(profile -> last[0] = profile);
    onStructs.run();
    long moved = last[0].bytesUploaded() + last[0].bytesDownloaded();
    session.report().note("A repeat run on the StructArray moved " + moved + " bytes.");
  }

  private static void move(Accelerator gpu, Particle[] all) {
    gpu.range(all.length).forEach(i -> all[i].x += 0.5f * all[i].velocity);
  }

  private static Particle[] particles(int count) {
    Particle[] all = new Particle[count];
    Arrays.setAll(all, i -> new Particle());
    IntStream.range(0, count).forEach(i -> all[i].velocity = i % 7);
    return all;
  }

  private static void verify(int count, IntToDoubleFunction position) {
    if (!IntStream.range(0, count).allMatch(i -> position.applyAsDouble(i) == 0.5 * (i % 7))) {
      throw new IllegalStateException("a particle is in the wrong place after one step");
    }
  }

  /** The heap and the off-heap pages that closing an accelerator gives back, for each object. */
  private static double bytesKept(Particle[] all) throws IOException, InterruptedException {
    Accelerator gpu = Accelerator.best();
    move(gpu, all);
    long heap = liveHeap();
    long pages = settledResidentBytes();
    gpu.close();
    pages -= residentBytes();
    return (double) (heap - liveHeap() + pages) / all.length;
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** After a collection the JVM gives heap pages back in the background, which must not count. */
  private static long settledResidentBytes() throws IOException, InterruptedException {
    long before;
    long now = residentBytes();
    do {
      before = now;
      Thread.sleep(500);
      now = residentBytes();
    } while (now < before);
    return now;
  }

  private static long residentBytes() throws IOException {
    return 4096 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]);
  }
}
