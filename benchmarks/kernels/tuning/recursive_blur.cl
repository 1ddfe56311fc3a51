// A recursive Gaussian down each column of float4 pixels, and back up.
// small: W=128 H=96
// large: W=1280 H=720
// global: W
// arg: in f32 4*W*H 0 1
// arg: out f32 4*W*H
// arg: u32 W
// arg: u32 H
// arg: f32 0.2 0.1 -0.9 0.2
// arg: f32 0 0 0 0
// arg: f32 0.9 0.9 0.9 1
kernel void work(global float4 *in, global float4 *out, unsigned int width, unsigned int height, const float4 k,
                 const float4 least, const float4 most) {
  const unsigned int x = get_global_id(0);
  if (x >= width) return;
  float4 previous = clamp(in[x], least, most), y1 = previous, y2 = previous;
  for (int y = 0; y < height; y++) {
    const int at = mad24((unsigned int)y, width, x);
    const float4 now = clamp(in[at], least, most), y0 = k.x * now + k.y * previous - k.z * y1 - k.w * y2;
    previous = now, y2 = y1, y1 = y0;
    out[at] = y0;
  }
  for (int y = height - 1; y > -1; y--) {
    const int at = mad24((unsigned int)y, width, x);
    const float4 y0 = k.x * previous - k.z * y1 - k.w * y2;
    previous = clamp(in[at], least, most), y2 = y1, y1 = y0;
    out[at] += y0;
  }
}
