package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** An array of objects with five floats, of which two are read and one is written. */
public final class Particles extends Workload {
  /** Flat and final, as Aparapi demands. */
  public static final class Particle {
    float x;
    float y;
    float z;
    float velocity;
    float mass;
  }

  final Particle[] particles;

  public Particles(Scale scale) {
    particles = new Particle[1 << scale.pick(17, 21, 21)];
    Arrays.setAll(particles, i -> new Particle());
  }

  @Override
  public void run() {
    int i = getGlobalId();
    particles[i].x = particles[i].x + 0.5f * particles[i].velocity;
  }

  @Override
  public void runInJava() {
    inSpans(
        particles.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            particles[i].x += 0.5f * particles[i].velocity;
          }
        });
  }

  @Override
  public HandWritten handWritten() {
    return null;
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(particles.length);
  }

  @Override
  public Range range() {
    return Range.create(particles.length);
  }

  @Override
  public void reset() {
    inParallel(
        particles.length,
        i -> {
          particles[i].x = i % 100;
          particles[i].velocity = i % 7;
        });
  }

  @Override
  public List<Object> results() {
    float[] positions = new float[particles.length];
    inParallel(positions.length, i -> positions[i] = particles[i].x);
    return List.of(positions);
  }
}
