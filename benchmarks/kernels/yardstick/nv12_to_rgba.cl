// Video colour conversion: bytes in, saturated uchar4 out.
// global: 1920 1080
// arg: in u8 2073600 0 256
// arg: in u8 1036800 0 256
// arg: out u8 8294400
// arg: i32 1920
kernel void work(global const uchar *luma, global const uchar2 *chroma, global uchar4 *rgba, int w) {
  int x = get_global_id(0), y = get_global_id(1);
  float l = 1.164f * (luma[y * w + x] - 16);
  float2 c = convert_float2(chroma[(y / 2) * (w / 2) + x / 2]) - 128;
  rgba[y * w + x] =
      convert_uchar4_sat_rte((float4)(l + 1.793f * c.y, l - 0.213f * c.x - 0.533f * c.y, l + 2.112f * c.x, 255));
}
