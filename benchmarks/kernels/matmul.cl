__kernel void matmul(int n,
                     __global const float *restrict a,
                     __global const float *restrict b,
                     __global float *restrict c) {
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++)
    sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
