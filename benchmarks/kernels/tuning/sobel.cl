// Edge strength of a grey image; the border is left alone.
// global: 1920 1080
// arg: in u8 2073600 0 256
// arg: out u8 2073600
// arg: i32 1920
// arg: i32 1080
kernel void work(global const uchar *in, global uchar *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
  int at = y * w + x;
  int gx = in[at - w + 1] + 2 * in[at + 1] + in[at + w + 1] - in[at - w - 1] - 2 * in[at - 1] - in[at + w - 1];
  int gy = in[at + w - 1] + 2 * in[at + w] + in[at + w + 1] - in[at - w - 1] - 2 * in[at - w] - in[at - w + 1];
  out[at] = convert_uchar_sat(sqrt((float)(gx * gx + gy * gy)));
}
