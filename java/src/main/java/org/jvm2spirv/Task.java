package org.jvm2spirv;

import static org.jvm2spirv.core.device.Intrinsics.globalId;

import java.util.Objects;
import java.util.function.IntConsumer;
import org.jvm2spirv.core.threads.ItemBody;

/** The kernel object of a launch: it holds the user's lambda and tells it where it stands. */
interface Task {
  /** The entry on a device. */
  void run();

  /** The same on Java threads. */
  ItemBody bodyFor(org.jvm2spirv.core.threads.WorkItem host);

  /** The user's lambda. */
  Object action();

  record Line(IntConsumer action) implements Task {
    public Line {
      Objects.requireNonNull(action);
    }

    @Override
    public void run() {
      action.accept(globalId(0));
    }

    @Override
    public ItemBody bodyFor(org.jvm2spirv.core.threads.WorkItem host) {
      return () -> action.accept(host.globalId(0));
    }
  }

  record Plane(Range2D.Action action) implements Task {
    public Plane {
      Objects.requireNonNull(action);
    }

    @Override
    public void run() {
      action.accept(globalId(1), globalId(0));
    }

    @Override
    public ItemBody bodyFor(org.jvm2spirv.core.threads.WorkItem host) {
      return () -> action.accept(host.globalId(1), host.globalId(0));
    }
  }

  record Volume(Range3D.Action action) implements Task {
    public Volume {
      Objects.requireNonNull(action);
    }

    @Override
    public void run() {
      action.accept(globalId(2), globalId(1), globalId(0));
    }

    @Override
    public ItemBody bodyFor(org.jvm2spirv.core.threads.WorkItem host) {
      return () -> action.accept(host.globalId(2), host.globalId(1), host.globalId(0));
    }
  }

  record Groups(GroupKernel action) implements Task {
    public Groups {
      Objects.requireNonNull(action);
    }

    @Override
    public void run() {
      action.run(new WorkItem(null));
    }

    @Override
    public ItemBody bodyFor(org.jvm2spirv.core.threads.WorkItem host) {
      WorkItem item = new WorkItem(host);
      return () -> item.runOnHost(action);
    }
  }
}
