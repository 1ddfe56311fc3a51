// 2D filter with its radius as an argument and clamped edges.
// global: 1920 1080
// arg: in f32 2073600 0 1
// arg: in f32 25 0 1
// arg: out f32 2073600
// arg: i32 1920
// arg: i32 1080
// arg: i32 2
kernel void work(global const float *in, constant float *weights, global float *out, int w, int h, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -r; dy <= r; dy++)
    for (int dx = -r; dx <= r; dx++)
      sum += weights[(dy + r) * (2 * r + 1) + dx + r] * in[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)];
  out[y * w + x] = sum;
}
