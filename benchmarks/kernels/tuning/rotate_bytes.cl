// Turns an RGBA picture by a quarter.
// small: W=320 H=180
// large: W=1920 H=1080
// global: W H
// arg: in u8 4*W*H 0 256
// arg: out u8 4*W*H
// arg: i32 W
// arg: i32 H
kernel void work(global const uchar4 *in, global uchar4 *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  out[x * h + (h - 1 - y)] = in[y * w + x];
}
