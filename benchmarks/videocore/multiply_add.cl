// Eight chains of multiply-adds, as a test of peak speed has them.
// global: 768
// flops: 12582912
// arg: out f32 768
// arg: f32 0.999
// arg: f32 0.01
// arg: i32 128
#define STEP \
  a = a * m + s, b = b * m + s, c = c * m + s, d = d * m + s, e = e * m + s, f = f * m + s, g = g * m + s, h = h * m + s
kernel void work(global float *out, float m, float s, int rounds) {
  float a = get_global_id(0) * s, b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + 7;
  for (int i = 0; i < rounds; i++) STEP, STEP, STEP, STEP, STEP, STEP, STEP, STEP;
  out[get_global_id(0)] = a + b + c + d + e + f + g + h;
}
