package bench;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.internal.core.CoreRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jvm2spirv.core.Launch;
import org.jvm2spirv.core.Launcher;
import org.jvm2spirv.core.Setting;

/** Runs one workload in every way, checks each result against Java's, and times them. */
final class Contest {
  /** The settings under which this library runs a workload. */
  enum Variant {
    FAST("true", "on"),
    EXACT("false", "on"),
    UNCHECKED("true", "off");

    private final String fastMath;
    private final String checks;

    Variant(String fastMath, String checks) {
      this.fastMath = fastMath;
      this.checks = checks;
    }

    void apply() {
      System.setProperty(Setting.FAST_MATH.property(), fastMath);
      System.setProperty(Setting.CHECKS.property(), checks);
    }
  }

  private final Session session;
  private final Workload workload;
  private final Range range;
  private final List<Object> expected;
  private final Race race;
  private final List<Launcher> launchers = new ArrayList<>();

  Contest(Session session, Workload workload) {
    this.session = session;
    this.workload = workload;
    range = workload.range();
    expected = workload.expect();
    race = new Race(session.scale());
  }

  /** The times, by the names of {@link Column}. With null for CUDA, that is left out. */
  Map<String, Sample> run(Cuda cuda, boolean withStreams) throws IOException {
    boolean hasKernel = workload.handWritten() != null;
    if (withStreams) {
      race.add(Column.STREAMS.name(), workload::runInJava);
    }
    addExecute(Column.EXECUTE, Variant.FAST);
    addExecute(Column.EXECUTE_EXACT, Variant.EXACT);
    try (OpenClKernel handWritten = hasKernel ? new OpenClKernel(session, workload) : null) {
      if (hasKernel) {
        addKernel(Column.KERNEL, Variant.FAST);
        addKernel(Column.KERNEL_UNCHECKED, Variant.UNCHECKED);
        addKernel(Column.KERNEL_EXACT, Variant.EXACT);
        workload.verify("OpenCL C", expected, handWritten::runWithTransfers);
        race.addSelfTimed(Column.OPENCL.name(), handWritten::run);
      }
      Map<String, Sample> times = race.run();
      if (hasKernel && cuda != null) {
        times.put(Column.CUDA.name(), cuda.measure(workload, expected));
      }
      return times;
    } finally {
      launchers.forEach(Launcher::dispose);
      Variant.EXACT.apply();
    }
  }

  private void addExecute(Column column, Variant variant) {
    Kernel own = workload.clone();
    variant.apply();
    workload.verify("execute() " + variant, expected, () -> own.execute(range));
    race.addSelfTimed(
        column.name(),
        () -> {
          variant.apply();
          long start = System.nanoTime();
          own.execute(range);
          return System.nanoTime() - start;
        });
  }

  /** As for the hand-written kernel, the data stays on the device and its clock gives the time. */
  private void addKernel(Column column, Variant variant) {
    Launcher launcher = new Launcher();
    launchers.add(launcher);
    launcher.setExplicit(true);
    launcher.setTimed(true);
    Launch launch =
        new Launch(
            session.device(), "run", CoreRanges.of(range), 1, false, range.isLocalIsDerived());
    variant.apply();
    workload.verify(
        "the kernel " + variant,
        expected,
        () -> {
          launcher.run(workload, launch);
          launcher.flush();
        });
    race.addSelfTimed(
        column.name(),
        () -> {
          variant.apply();
          return launcher.run(workload, launch).kernelNanos();
        });
  }
}
