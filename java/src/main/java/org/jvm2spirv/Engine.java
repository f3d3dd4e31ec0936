package org.jvm2spirv;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jvm2spirv.algorithms.Machine;
import org.jvm2spirv.core.ComputeDevice;
import org.jvm2spirv.core.Launch;
import org.jvm2spirv.core.LaunchProfile;
import org.jvm2spirv.core.Launcher;
import org.jvm2spirv.core.Memory;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.threads.JavaThreads;

/** Launches tasks on one device, for any number of threads, and reports their profiles. */
abstract class Engine {
  private final List<Consumer<? super Profile>> listeners;

  private Engine(List<Consumer<? super Profile>> listeners) {
    this.listeners = listeners;
  }

  abstract String name();

  abstract int computeUnits();

  abstract boolean prefersGroups();

  /** A {@code timed} launch takes the kernel's time from the device's clock, at a small cost. */
  abstract LaunchProfile launch(Task task, WorkRange range, boolean timed);

  /** Says that new memory is meant for this device. */
  void host(Memory memory) {}

  /** Frees what idle launches keep. */
  void release() {}

  final Profile run(Task task, WorkRange range, Class<?> author) {
    Object event = LaunchEvent.Recorder.begin();
    LaunchProfile cost = launch(task, range, event != null || !listeners.isEmpty());
    Profile profile =
        new Profile(
            author.getName(),
            name(),
            Duration.ofNanos(cost.compileNanos()),
            Duration.ofNanos(cost.uploadNanos()),
            Duration.ofNanos(cost.kernelNanos()),
            Duration.ofNanos(cost.downloadNanos()),
            Duration.ofNanos(cost.totalNanos()),
            cost.bytesUploaded(),
            cost.bytesDownloaded());
    LaunchEvent.Recorder.commit(event, profile);
    for (Consumer<? super Profile> listener : listeners) {
      listener.accept(profile);
    }
    return profile;
  }

  /** This device as an algorithm sees it. */
  final Machine machineFor(Class<?> author) {
    return new Machine() {
      @Override
      public int computeUnits() {
        return Engine.this.computeUnits();
      }

      @Override
      public boolean prefersGroups() {
        return Engine.this.prefersGroups();
      }

      @Override
      public void launch(Grid grid, GroupKernel kernel) {
        if (grid.range().items() > 0) {
          run(new Task.Groups(kernel), grid.range(), author);
        }
      }
    };
  }

  static final class OpenCl extends Engine {
    private final ComputeDevice device;

    /** Each has a device queue. The last one used comes first, with the buffers that it kept. */
    private final Deque<Launcher> idle = new ConcurrentLinkedDeque<>();

    OpenCl(ComputeDevice device, List<Consumer<? super Profile>> listeners) {
      super(listeners);
      this.device = device;
    }

    @Override
    String name() {
      return device.name();
    }

    @Override
    int computeUnits() {
      return device.computeUnits();
    }

    @Override
    boolean prefersGroups() {
      return device.type() != ComputeDevice.Type.CPU
          && device.maxGroupSize() >= Machine.GROUP
          && device.localMemoryBytes() >= Machine.LOCAL_BYTES;
    }

    @Override
    LaunchProfile launch(Task task, WorkRange range, boolean timed) {
      Launcher launcher = idle.pollFirst();
      if (launcher == null) {
        launcher = new Launcher();
      }
      try {
        launcher.setTimed(timed);
        // Working in place can hold the collector off while the rest of the program runs.
        boolean inPlace = !LaunchQueue.isInBackground();
        return launcher.run(task, new Launch(device, "run", range, 1, inPlace));
      } finally {
        idle.addFirst(launcher);
      }
    }

    @Override
    void host(Memory memory) {
      memory.prefer(device.driver());
    }

    @Override
    void release() {
      for (Launcher launcher = idle.poll(); launcher != null; launcher = idle.poll()) {
        launcher.dispose();
      }
    }
  }

  static final class Threads extends Engine {
    Threads(List<Consumer<? super Profile>> listeners) {
      super(listeners);
    }

    @Override
    String name() {
      return "Java threads";
    }

    @Override
    int computeUnits() {
      return JavaThreads.workers();
    }

    @Override
    boolean prefersGroups() {
      return false;
    }

    @Override
    LaunchProfile launch(Task task, WorkRange range, boolean timed) {
      long start = System.nanoTime();
      JavaThreads.run(range, task::bodyFor);
      long nanos = System.nanoTime() - start;
      return new LaunchProfile(0, 0, 0, nanos, 0, nanos, 0, 0);
    }
  }
}
