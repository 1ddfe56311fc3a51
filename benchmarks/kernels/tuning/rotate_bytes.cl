// Turns an RGBA picture by a quarter.
// global: 1920 1080
// arg: in u8 8294400 0 256
// arg: out u8 8294400
// arg: i32 1920
// arg: i32 1080
kernel void work(global const uchar4 *in, global uchar4 *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  out[x * h + (h - 1 - y)] = in[y * w + x];
}
