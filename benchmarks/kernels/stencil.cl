__kernel void stencil(int n,
                      __global const float *restrict in,
                      __global float *restrict out) {
  int column = get_global_id(0), row = get_global_id(1);
  int i = row * n + column;
  if (row > 0 && row < n - 1 && column > 0 && column < n - 1)
    out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
  else
    out[i] = in[i];
}
