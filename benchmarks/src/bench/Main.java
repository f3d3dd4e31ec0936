package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Devices;

/** Runs the benchmarks on the best device, and writes a table and a chart. */
public final class Main {
  private static final String USAGE =
      """
      usage: bench [OPTION...] [NAME...]

        --quick, --cpu, --gpu   the problems' sizes; by default those for the kind of device
        --no-aparapi            leave Aparapi out
        --no-cuda               leave CUDA out
        --no-streams            leave parallel streams out
        --out=FOLDER            where to write results.md and results.svg
        -DKEY=VALUE             a setting, such as -Djvm2spirv.device=intel

      names:\
      """;

  private final Map<String, Benchmark> benchmarks = new LinkedHashMap<>();
  private final List<String> chosen = new ArrayList<>();
  private final Path home = Path.of(System.getProperty("bench.home")).toAbsolutePath();
  private Path out = home;
  private Scale scale;
  private boolean withAparapi = true;
  private boolean withCuda = true;
  private boolean withStreams = true;
  private Cuda cuda;

  private Main() {
    for (String name : Workloads.ALL.keySet()) {
      benchmarks.put(name, session -> runWorkload(session, name));
    }
    benchmarks.put("collectives", Collectives::run);
    benchmarks.put("thread-pool", ThreadPool::run);
    benchmarks.put("structs", Structs::run);
    benchmarks.put("launch", Latency::launch);
    benchmarks.put("transfers", Transfers::run);
    benchmarks.put("compile", CompileCost::run);
    benchmarks.put("first-execute", Latency::firstExecute);
  }

  /** Exits with status 1 if a benchmark failed or a result was wrong. */
  public static void main(String[] arguments) throws IOException {
    Main main = new Main();
    for (String argument : arguments) {
      if (!main.accept(argument)) {
        System.err.println(USAGE + " " + String.join(" ", main.benchmarks.keySet()));
        System.exit(argument.equals("--help") ? 0 : 2);
      }
    }
    System.exit(main.run() ? 0 : 1);
  }

  private boolean accept(String argument) {
    if (benchmarks.containsKey(argument)) {
      chosen.add(argument);
    } else if (List.of("--quick", "--cpu", "--gpu").contains(argument)) {
      scale = Scale.valueOf(argument.substring(2).toUpperCase(Locale.ROOT));
    } else if (argument.equals("--no-aparapi")) {
      withAparapi = false;
    } else if (argument.equals("--no-cuda")) {
      withCuda = false;
    } else if (argument.equals("--no-streams")) {
      withStreams = false;
    } else if (argument.startsWith("--out=")) {
      out = Path.of(argument.substring("--out=".length()));
    } else if (argument.startsWith("-D") && argument.contains("=")) {
      String[] setting = argument.substring(2).split("=", 2);
      System.setProperty(setting[0], setting[1]);
    } else {
      return false;
    }
    return true;
  }

  private boolean run() throws IOException {
    ComputeDevice device = Devices.best();
    if (scale == null) {
      scale = device.type() == ComputeDevice.Type.CPU ? Scale.CPU : Scale.GPU;
    }
    Session session =
        new Session(device, scale, home, Files.createTempDirectory("bench"), new Report());
    if (withAparapi && !Child.hasAparapi(session)) {
      session.report().note("Aparapi could not be fetched, so it was not measured.");
    }
    boolean passed = true;
    for (String name : chosen.isEmpty() ? benchmarks.keySet() : chosen) {
      passed &= runOne(session, name);
      // Written after each, so that a run that is cut short leaves what it has.
      write(session);
    }
    System.out.println(Files.readString(out.resolve("results.md")));
    System.out.println("The table and the chart are in " + out);
    try (Stream<Path> files = Files.walk(session.scratch())) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    return passed;
  }

  private boolean runOne(Session session, String name) {
    System.err.printf("%-16s", name);
    long start = System.nanoTime();
    try {
      benchmarks.get(name).run(session);
      System.err.printf("%5.1f s%n", (System.nanoTime() - start) / 1e9);
      return true;
    } catch (Exception e) {
      e.printStackTrace();
      session
          .report()
          .note("**" + name + " failed:** " + e.toString().lines().findFirst().orElse(""));
      return false;
    }
  }

  private void runWorkload(Session session, String name) throws IOException, InterruptedException {
    if (withCuda && Cuda.isAvailable(session)) {
      withCuda = false; // One attempt to build.
      cuda = new Cuda(session);
    }
    Workload workload = Workloads.ALL.get(name).apply(scale);
    Map<String, Sample> times = new Contest(session, workload).run(cuda, withStreams);
    session.report().add(new Row(name, workload.size(), times));
    if (withAparapi && Child.hasAparapi(session)) {
      ProcessBuilder program = Child.onAparapi(session, AparapiProgram.class, scale.name(), name);
      times.put(Column.APARAPI.name(), Child.sample(session, program));
    }
  }

  private void write(Session session) throws IOException {
    ComputeDevice device = session.device();
    String heading =
        String.format(
            "## %s%n%n%s, %d cores on the host, JDK %d. Fast math and checks are on unless a column"
                + " says otherwise.%nA time is a median, and ± is half the distance between the"
                + " quartiles.%n",
            device.name().strip(),
            device.platform().name(),
            Runtime.getRuntime().availableProcessors(),
            Runtime.version().feature());
    Files.createDirectories(out);
    Files.writeString(out.resolve("results.md"), heading + session.report());
    Files.writeString(
        out.resolve("results.svg"), Chart.draw(device.name().strip(), session.report().rows()));
  }
}
