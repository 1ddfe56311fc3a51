// Matrix product as a beginner writes it.
// global: 512 512
// arg: in f32 262144 -1 1
// arg: in f32 262144 -1 1
// arg: out f32 262144
// arg: i32 512
kernel void work(global const float *a, global const float *b, global float *c, int n) {
  int col = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
