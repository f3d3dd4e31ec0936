package bench;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.List;

/** The Java thread-pool device beside parallel streams, on workloads that have no barrier. */
final class ThreadPool {
  private ThreadPool() {}

  static void run(Session session) {
    // A GPU's sizes would take Java too long.
    Scale scale = session.scale() == Scale.GPU ? Scale.QUICK : session.scale();
    for (String name : List.of("saxpy", "matmul", "black-scholes", "stencil")) {
      Workload workload = Workloads.ALL.get(name).apply(scale);
      Range range = workload.range();
      workload.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
      workload.verify("the thread pool", workload.expect(), () -> workload.execute(range));
      Race race = new Race(scale);
      race.add(name + " " + workload.size() + ", parallel streams", workload::runInJava);
      race.add(name + " " + workload.size() + ", thread pool", () -> workload.execute(range));
      session.report().add("The thread-pool device", race.run());
    }
  }
}
