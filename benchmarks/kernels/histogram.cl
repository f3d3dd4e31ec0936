__kernel void histogram(__global const int *restrict values,
                        __global int *restrict bins) {
  atomic_add(&bins[values[get_global_id(0)]], 1);
}
