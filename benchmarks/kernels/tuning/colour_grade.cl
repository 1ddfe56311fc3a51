// Grades a float4 image in Lab, through a tone curve that is held in another image.
// small: W=62 H=45
// large: W=1000 H=750
// global: (W+15)/16*16 (H+15)/16*16
// options: -cl-fast-relaxed-math
// tolerance: 0.01
// arg: image W H RGBA FLOAT
// arg: out_image W H RGBA FLOAT
// arg: i32 W
// arg: i32 H
// arg: in f32 9 0.1 0.4
// arg: image 256 256 R FLOAT
// arg: f32 1.1 0.9 1.2 1
// outliers: 0.01
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
float look_up(read_only image2d_t curve, const float x) {
  const int i = clamp((int)(x * 0x1000), 0, 0xfff);
  return read_imagef(curve, nearest, (int2)(i & 0xff, i >> 8)).x;
}
float4 lab_response(float4 x) { return x > 0.008856f ? native_powr(x, (float4)(1.0f / 3)) : (903.3f * x + 16) / 116; }
kernel void work(read_only image2d_t in, write_only image2d_t out, const int width, const int height,
                 constant float *matrix, read_only image2d_t curve, const float4 gain) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float4 pixel = read_imagef(in, nearest, (int2)(x, y));
  float rgb[3] = {pixel.x, pixel.y, pixel.z}, xyz[3];
  for (int j = 0; j < 3; j++) {
    xyz[j] = 0.0f;
    for (int i = 0; i < 3; i++) xyz[j] += matrix[3 * j + i] * rgb[i];
  }
  const float4 f = lab_response((float4)(xyz[0], xyz[1], xyz[2], 0) / (float4)(0.9642f, 1, 0.8249f, 1));
  pixel.xyz = (float3)(100 * look_up(curve, 1.16f * f.y - 0.16f), 500 * (f.x - f.y), 200 * (f.y - f.z));
  write_imagef(out, (int2)(x, y), pixel * gain);
}
