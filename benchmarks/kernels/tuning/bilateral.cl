// Edge-preserving blur of RGBA floats.
// small: W=32 H=24
// large: W=640 H=480
// global: W H
// arg: in f32 4*W*H 0 1
// arg: out f32 4*W*H
// arg: i32 W
// arg: i32 H
// arg: i32 3
kernel void work(global const float4 *in, global float4 *out, int w, int h, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  float4 centre = in[y * w + x], sum = 0;
  float total = 0;
  for (int j = -r; j <= r; j++)
    for (int i = -r; i <= r; i++) {
      int xx = x + i, yy = y + j;
      if (xx < 0 || yy < 0 || xx >= w || yy >= h) continue;
      float4 p = in[yy * w + xx];
      float weight = exp(-(i * i + j * j) * 0.1f - dot(p - centre, p - centre) * 2);
      sum += weight * p;
      total += weight;
    }
  out[y * w + x] = sum / total;
}
