__kernel void spmv(__global const int *restrict starts,
                   __global const int *restrict columns,
                   __global const float *restrict values,
                   __global const float *restrict x,
                   __global float *restrict y) {
  int row = get_global_id(0), end = starts[row + 1];
  float sum = 0;
  for (int i = starts[row]; i < end; i++)
    sum += values[i] * x[columns[i]];
  y[row] = sum;
}
