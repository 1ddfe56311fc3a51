// Each work-item converts a block of 2 by 2 pixels.
// small: W=320 H=180
// large: W=1920 H=1080
// global: W/2 H/2
// arg: in u8 4*W*H 0 256
// arg: out u8 W*H
// arg: out u8 W*H/2
// arg: i32 W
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
