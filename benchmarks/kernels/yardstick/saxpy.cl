// Streaming, bound by memory bandwidth.
// global: 16777216
// arg: in f32 16777216 0 1
// arg: in f32 16777216 0 1
// arg: out f32 16777216
// arg: f32 2.5
// arg: i32 16777216
kernel void work(global const float *x, global const float *y, global float *z, float a, int n) {
  int i = get_global_id(0);
  if (i < n) z[i] = a * x[i] + y[i];
}
