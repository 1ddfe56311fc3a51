// Video: each work-item converts a block of 2 by 2 pixels.
// global: 960 540
// arg: in u8 8294400 0 256
// arg: out u8 2073600
// arg: out u8 1036800
// arg: i32 1920
kernel void work(global const uchar4 *rgba, global uchar *luma, global uchar *chroma, int w) {
  int x = 2 * get_global_id(0), y = 2 * get_global_id(1);
  int3 sum = 0;
  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++) {
      int3 c = convert_int3(rgba[(y + j) * w + x + i].xyz);
      luma[(y + j) * w + x + i] = ((66 * c.x + 129 * c.y + 25 * c.z + 128) >> 8) + 16;
      sum += c;
    }
  chroma[y / 2 * w + x] = ((-38 * sum.x - 74 * sum.y + 112 * sum.z + 512) >> 10) + 128;
  chroma[y / 2 * w + x + 1] = ((112 * sum.x - 94 * sum.y - 18 * sum.z + 512) >> 10) + 128;
}
