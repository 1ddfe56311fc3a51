// Corrects a lens by bilinear look-ups at computed places.
// small: W=192 H=108
// large: W=1920 H=1080
// global: W H
// arg: in f32 W*H 0 1
// arg: out f32 W*H
// arg: i32 W
// arg: i32 H
// arg: f32 0.15
kernel void work(global const float *in, global float *out, int w, int h, float strength) {
  int x = get_global_id(0), y = get_global_id(1);
  float2 half_size = (float2)(w, h) / 2, p = ((float2)(x, y) - half_size) / half_size.x;
  float2 from = clamp(p * (1 + strength * dot(p, p)) * half_size.x + half_size, (float2)0, (float2)(w, h) - 1.01f);
  int2 at = convert_int2(from);
  float2 f = from - convert_float2(at);
  global const float *top = in + at.y * w + at.x;
  out[y * w + x] = mix(mix(top[0], top[1], f.x), mix(top[w], top[w + 1], f.x), f.y);
}
