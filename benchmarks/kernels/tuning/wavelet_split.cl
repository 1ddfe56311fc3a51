// Splits a float4 image into a coarse layer and its detail, with an edge-aware kernel that has holes.
// small: W=32 H=24
// large: W=640 H=480
// global: W H
// arg: image W H RGBA FLOAT
// arg: out_image W H RGBA FLOAT
// arg: out_image W H RGBA FLOAT
// arg: i32 W
// arg: i32 H
// arg: i32 1
// arg: f32 2
// arg: in f32 25 0.01 0.1
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
float4 likeness(const float4 a, const float4 b, const float sharpness) {
  const float4 square = (a - b) * (a - b);
  const float light = native_exp(-square.x * sharpness), colour = native_exp(-(square.y + square.z) * sharpness);
  return (float4)(light, colour, colour, 1.0f);
}
kernel void work(read_only image2d_t in, write_only image2d_t coarse, write_only image2d_t detail, const int width,
                 const int height, const int scale, const float sharpness, global const float *taps) {
  const int x = get_global_id(0), y = get_global_id(1), spread = 1 << scale;
  if (x >= width || y >= height) return;
  float4 centre = read_imagef(in, nearest, (int2)(x, y)), sum = 0.0f, total = 0.0f;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) {
      float4 other = read_imagef(in, nearest, (int2)(mad24(spread, i - 2, x), mad24(spread, j - 2, y)));
      float4 weight = taps[mad24(j, 5, i)] * likeness(centre, other, sharpness);
      sum += weight * other;
      total += weight;
    }
  sum /= total;
  sum.w = centre.w;
  write_imagef(detail, (int2)(x, y), centre - sum);
  write_imagef(coarse, (int2)(x, y), sum);
}
