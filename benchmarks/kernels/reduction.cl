__kernel void reduction(__global const float *restrict values,
                        __global float *restrict sums) {
  __local float partial[1024];
  int me = get_local_id(0);
  partial[me] = values[get_global_id(0)];
  for (int reach = get_local_size(0) / 2; reach > 0; reach >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < reach)
      partial[me] += partial[me + reach];
  }
  if (me == 0)
    sums[get_group_id(0)] = partial[0];
}
