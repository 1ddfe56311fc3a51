// Edge strength of a grey image; the border is left alone.
// small: W=320 H=180
// large: W=3840 H=2160
// global: W H
// arg: in u8 W*H 0 256
// arg: out u8 W*H
// arg: i32 W
// arg: i32 H
kernel void work(global const uchar *in, global uchar *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
  int at = y * w + x;
  int gx = in[at - w + 1] + 2 * in[at + 1] + in[at + w + 1] - in[at - w - 1] - 2 * in[at - 1] - in[at + w - 1];
  int gy = in[at + w - 1] + 2 * in[at + w] + in[at + w + 1] - in[at - w - 1] - 2 * in[at - w] - in[at - w + 1];
  out[at] = convert_uchar_sat(sqrt((float)(gx * gx + gy * gy)));
}
