package bench.workloads;

import bench.Scale;
import bench.Workload;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.List;

/** The prices of European options: mostly calls of the math library. */
public final class BlackScholes extends Workload {
  static final float RATE = 0.02f;
  static final float VOLATILITY = 0.3f;

  final float[] spot;
  final float[] strike;
  final float[] years;
  final float[] call;
  final float[] put;

  public BlackScholes(Scale scale) {
    int n = 1 << scale.pick(17, 20, 25);
    spot = noise(n, 1, 5, 30);
    strike = noise(n, 2, 1, 100);
    years = noise(n, 3, 0.25f, 10);
    call = new float[n];
    put = new float[n];
  }

  @Override
  public void run() {
    price(getGlobalId());
  }

  @Override
  public void runInJava() {
    inSpans(
        spot.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            price(i);
          }
        });
  }

  @Override
  public HandWritten handWritten() {
    return new HandWritten("black_scholes", LINES, spot, strike, years, call, put);
  }

  @Override
  public String size() {
    return "2^" + Integer.numberOfTrailingZeros(spot.length);
  }

  @Override
  public Range range() {
    return Range.create(spot.length);
  }

  @Override
  public void reset() {
    Arrays.fill(call, 0);
    Arrays.fill(put, 0);
  }

  @Override
  public List<Object> results() {
    return List.of(call, put);
  }

  @Override
  public double tolerance() {
    return 1e-3;
  }

  void price(int i) {
    float s = spot[i];
    float k = strike[i];
    float t = years[i];
    float deviation = VOLATILITY * sqrt(t);
    float d = (log(s / k) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * t) / deviation;
    float discounted = k * exp(-RATE * t);
    float value = s * normal(d) - discounted * normal(d - deviation);
    call[i] = value;
    put[i] = value - s + discounted;
  }

  /** The normal distribution's integral, by the usual polynomial. */
  float normal(float d) {
    float t = 1f / (1f + 0.2316419f * abs(d));
    float series =
        t
            * (0.31938153f
                + t * (-0.35656378f + t * (1.7814779f + t * (-1.8212559f + t * 1.3302744f))));
    float tail = 0.3989423f * exp(-0.5f * d * d) * series;
    return d > 0 ? 1f - tail : tail;
  }
}
