// A matrix product whose first dimension is the row.
// global: 512 512
// arg: in f32 262144 -1 1
// arg: in f32 262144 -1 1
// arg: out f32 262144
// arg: u32 512
kernel void work(global const float *a, global const float *b, global float *c, uint n) {
  uint row = get_global_id(0), col = get_global_id(1);
  if (row >= n || col >= n) return;
  float sum = 0;
  for (uint k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
