// A 3 by 3 filter through a nearest sampler with integer coordinates.
// global: 1280 720
// arg: image 1280 720
// arg: out u8 3686400
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void work(read_only image2d_t in, global uchar4 *out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 10 * read_imagef(in, nearest, at);
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) sum -= read_imagef(in, nearest, at + (int2)(x, y));
  out[at.y * get_image_width(in) + at.x] = convert_uchar4_sat_rte(sum * 255);
}
