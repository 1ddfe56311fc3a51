// Two chains of multiply-adds on float16, as code for VC4C is written.
// global: 768
// flops: 6291456
// tolerance: 0.01
// arg: out f32 12288
// arg: f32 0.001
// arg: i32 8
#define STEP x = y * a + x, y = x * a + y
#define FOUR_STEPS STEP, STEP, STEP, STEP
kernel void work(global float16 *out, float a, int rounds) {
  float16 x = (float16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) * a * 1e-12f,
          y = get_global_id(0) * a * 1e-12f;
  for (int i = 0; i < rounds; i++) FOUR_STEPS, FOUR_STEPS, FOUR_STEPS, FOUR_STEPS;
  out[get_global_id(0)] = y;
}
