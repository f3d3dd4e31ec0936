__kernel void nbody(int n,
                    __global const float *restrict x,
                    __global const float *restrict y,
                    __global const float *restrict z,
                    __global const float *restrict mass,
                    __global float *restrict ax,
                    __global float *restrict ay,
                    __global float *restrict az) {
  int i = get_global_id(0);
  float ownX = x[i], ownY = y[i], ownZ = z[i];
  float sumX = 0, sumY = 0, sumZ = 0;
  for (int j = 0; j < n; j++) {
    float dx = x[j] - ownX, dy = y[j] - ownY, dz = z[j] - ownZ;
    float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
    float pull = mass[j] * inverse * inverse * inverse;
    sumX += dx * pull;
    sumY += dy * pull;
    sumZ += dz * pull;
  }
  ax[i] = sumX;
  ay[i] = sumY;
  az[i] = sumZ;
}
