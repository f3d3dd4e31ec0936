#define RATE 0.02f
#define VOLATILITY 0.3f

#ifdef __CUDACC__
__device__
#endif
static float cumulative(float d) {
  float t = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float series = t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f +
                 t * (-1.8212559f + t * 1.3302744f))));
  float tail = 0.3989423f * exp(-0.5f * d * d) * series;
  return d > 0 ? 1.0f - tail : tail;
}

__kernel void black_scholes(__global const float *restrict spot,
                            __global const float *restrict strike,
                            __global const float *restrict years,
                            __global float *restrict call,
                            __global float *restrict put) {
  int i = get_global_id(0);
  float s = spot[i], k = strike[i], t = years[i];
  float deviation = VOLATILITY * sqrt(t);
  float d = (log(s / k) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * t) / deviation;
  float discounted = k * exp(-RATE * t);
  float value = s * cumulative(d) - discounted * cumulative(d - deviation);
  call[i] = value;
  put[i] = value - s + discounted;
}
