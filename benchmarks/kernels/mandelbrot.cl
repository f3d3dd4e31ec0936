__kernel void mandelbrot(int n,
                         int limit,
                         __global int *restrict counts) {
  int column = get_global_id(0), row = get_global_id(1);
  float cx = 3.0f * column / n - 2.0f, cy = 3.0f * row / n - 1.5f;
  float x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y < 4.0f) {
    float next = x * x - y * y + cx;
    y = 2.0f * x * y + cy;
    x = next;
    count++;
  }
  counts[row * n + column] = count;
}
