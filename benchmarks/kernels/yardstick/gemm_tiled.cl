// Matrix product tiled through local memory, as written for a GPU.
// global: 512 512
// local: 16 16
// arg: in f32 262144 -1 1
// arg: in f32 262144 -1 1
// arg: out f32 262144
// arg: i32 512
#define T 16
kernel void work(global const float *a, global const float *b, global float *c, int n) {
  local float ta[T][T], tb[T][T];
  int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int t = 0; t < n; t += T) {
    ta[y][x] = a[row * n + t + x];
    tb[y][x] = b[(t + y) * n + col];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < T; k++) sum += ta[y][k] * tb[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + col] = sum;
}
