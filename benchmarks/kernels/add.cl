__kernel void add(__global const float *restrict a,
                  __global const float *restrict b,
                  __global float *restrict c) {
  int i = get_global_id(0);
  c[i] = a[i] + b[i];
}
