// A matrix product whose first dimension is the row.
// small: N=64
// large: N=640
// global: N N
// arg: in f32 N*N -1 1
// arg: in f32 N*N -1 1
// arg: out f32 N*N
// arg: u32 N
kernel void work(global const float *a, global const float *b, global float *c, uint n) {
  uint row = get_global_id(0), col = get_global_id(1);
  if (row >= n || col >= n) return;
  float sum = 0;
  for (uint k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
