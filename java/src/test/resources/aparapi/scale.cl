__kernel void scale(__global const float *in, __global float *out, float factor) {
  out[get_global_id(0)] = factor * in[get_global_id(0)];
}
