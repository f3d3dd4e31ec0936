import java.util.Random;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.StructArray;

/**
 * Lets a cloud of bodies fall together. They are structs that stay on the device for the whole run.
 *
 * <p>Arguments: the number of bodies, and of steps.
 */
public final class NBody {
  private static final float TIME_STEP = 0.01f;

  /** Bounds the pull between close bodies, and makes a body's pull on itself zero. */
  private static final float SOFTENING = 0.01f;

  record Vec(float x, float y, float z) {
    Vec plusScaled(Vec v, float scale) {
      return new Vec(x + v.x * scale, y + v.y * scale, z + v.z * scale);
    }

    float squared() {
      return x * x + y * y + z * z;
    }
  }

  record Body(Vec position, Vec velocity, float mass) {}

  private NBody() {}

  private static void step(Accelerator gpu, StructArray<Body> now, StructArray<Body> next) {
    int count = (int) now.length();
    gpu.range(count)
        .forEach(
            i -> {
              Body body = now.get(i);
              Vec pull = new Vec(0, 0, 0);
              for (int j = 0; j < count; j++) {
                Body other = now.get(j);
                Vec offset = other.position.plusScaled(body.position, -1);
                float squared = offset.squared() + SOFTENING;
                pull = pull.plusScaled(offset, other.mass / (squared * (float) Math.sqrt(squared)));
              }
              Vec velocity = body.velocity.plusScaled(pull, TIME_STEP);
              Vec position = body.position.plusScaled(velocity, TIME_STEP);
              next.set(i, new Body(position, velocity, body.mass));
            });
  }

  public static void main(String[] args) {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 4096;
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : 50;
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      StructArray<Body> bodies = gpu.structs(Body.class, count);
      StructArray<Body> spare = gpu.structs(Body.class, count);
      Random random = new Random(1);
      for (int i = 0; i < count; i++) {
        Vec position =
            new Vec(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
        bodies.set(i, new Body(position, new Vec(0, 0, 0), 1f / count));
      }
      for (int done = 0; done < steps; done += 2) {
        step(gpu, bodies, spare);
        step(gpu, spare, bodies);
      }
      float fastest =
          gpu.range(count).mapToFloat(i -> bodies.get(i).velocity.squared()).reduce(0, Math::max);
      System.out.println("first body: " + bodies.get(0));
      System.out.println("greatest speed: " + Math.sqrt(fastest));
    }
  }
}
