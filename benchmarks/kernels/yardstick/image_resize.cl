// Bilinear scaling through a sampler.
// global: 1920 1080
// arg: image 1280 720
// arg: out u8 8294400
constant sampler_t bilinear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void work(read_only image2d_t in, global uchar4 *out) {
  int x = get_global_id(0), y = get_global_id(1), w = get_global_size(0);
  float2 at = (float2)((x + 0.5f) / w, (y + 0.5f) / get_global_size(1));
  out[y * w + x] = convert_uchar4_sat_rte(255 * read_imagef(in, bilinear, at));
}
