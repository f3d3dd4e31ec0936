package bench;

import bench.workloads.Add;
import com.aparapi.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fixed costs: a launch, and the first execution in a JVM. */
final class Latency {
  private Latency() {}

  static void launch(Session session) throws IOException, InterruptedException {
    Map<String, Sample> times = new LinkedHashMap<>();
    times.put("the driver's launch and finish, from C", Child.ofDriver(session, "launch"));
    Workload add = new Add(session.scale());
    Range range = add.range();
    add.setExplicit(true);
    add.verify(
        "execute()", add.expect(), () -> add.execute(range).get((float[]) add.results().get(0)));
    times.putAll(new Race(Scale.CPU).add("execute()", () -> add.execute(range)).run());
    session.report().add("A launch of 64 work-items with resident data", times);
  }

  static void firstExecute(Session session) throws IOException, InterruptedException {
    Map<String, Sample> times = new LinkedHashMap<>();
    String warm = "-Djvm2spirv.cache=" + session.scratch().resolve("cache");
    if (Child.hasAparapi(session)) {
      times.put("Aparapi", ofNewJvms(session, Child.onAparapi(session, FirstExecute.class)));
    }
    times.put(
        "jvm2spirv, with its cache warm",
        ofNewJvms(session, Child.onOurs(session, FirstExecute.class, warm)));
    times.put(
        "jvm2spirv, with its cache off",
        ofNewJvms(session, Child.onOurs(session, FirstExecute.class, "-Djvm2spirv.cache=off")));
    session
        .report()
        .add("The first execute() in a new JVM, with the driver's own cache warm", times);
  }

  /** The first JVM fills the caches, and is not counted. */
  private static Sample ofNewJvms(Session session, ProcessBuilder program)
      throws IOException, InterruptedException {
    List<Long> nanos = new ArrayList<>();
    for (int run = 0; run <= session.scale().pick(1, 5, 5); run++) {
      nanos.add((long) (Child.sample(session, program).millis() * 1e6));
    }
    return Sample.ofNanos(nanos.subList(1, nanos.size()));
  }
}
