// A 3 by 3 filter through a nearest sampler with integer coordinates.
// small: W=64 H=48
// large: W=1280 H=720
// global: W H
// arg: image W H
// arg: out u8 4*W*H
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void work(read_only image2d_t in, global uchar4 *out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 10 * read_imagef(in, nearest, at);
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) sum -= read_imagef(in, nearest, at + (int2)(x, y));
  out[at.y * get_image_width(in) + at.x] = convert_uchar4_sat_rte(sum * 255);
}
