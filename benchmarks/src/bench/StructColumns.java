package bench;

import java.util.function.IntConsumer;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.FloatArray;
import org.jvm2spirv.Profile;
import org.jvm2spirv.StructArray;
import org.jvm2spirv.StructMember;

/** The particles' update on a struct array, beside the same on resident arrays of floats. */
final class StructColumns {
  private static final int LENGTH = 1 << 21;

  static final class Particle {
    float x;
    float y;
    float z;
    float velocity;
    float mass;
  }

  private StructColumns() {}

  static void run(Session session) {
    try (Accelerator gpu = Accelerator.best()) {
      FloatArray x = gpu.floats(LENGTH);
      FloatArray velocity = gpu.range(LENGTH).mapToFloat(i -> i % 7).toResident();
      StructArray<Particle> particles = gpu.structs(Particle.class, LENGTH);
      StructMember particleVelocity = particles.member("velocity");
      for (int i = 0; i < LENGTH; i++) {
        particleVelocity.setFloat(i, i % 7);
      }
      IntConsumer onArrays = i -> x.set(i, x.get(i) + 0.5f * velocity.get(i));
      IntConsumer onStructs = i -> particles.update(i, p -> p.x += 0.5f * p.velocity);
      gpu.range(LENGTH).forEach(onArrays);
      gpu.range(LENGTH).forEach(onStructs);
      if (gpu.range(LENGTH).filter(i -> particles.get(i).x != 0.5f * (i % 7)).count() != 0) {
        throw new IllegalStateException("the struct array has a wrong result");
      }
      session
          .report()
          .add(
              "2^21 particles of five floats, two read and one written",
              new Race(session.scale())
                  .add("resident FloatArrays", () -> gpu.range(LENGTH).forEach(onArrays))
                  .add("StructArray", () -> gpu.range(LENGTH).forEach(onStructs))
                  .run());
      Profile repeat = gpu.range(LENGTH).forEachAsync(onStructs).join();
      long moved = repeat.bytesUploaded() + repeat.bytesDownloaded();
      session.report().note("A repeat run on the struct array moves " + moved + " bytes.");
    }
  }
}
