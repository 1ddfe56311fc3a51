// 3 by 3 median, by sorting a private array.
// small: W=96 H=64
// large: W=1920 H=1080
// global: W H
// arg: in u8 W*H 0 256
// arg: out u8 W*H
// arg: i32 W
// arg: i32 H
kernel void work(global const uchar *in, global uchar *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1), n = 0;
  uchar v[9];
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) v[n++] = in[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)];
  for (int i = 0; i < 5; i++)
    for (int j = i + 1; j < 9; j++)
      if (v[j] < v[i]) {
        uchar t = v[i];
        v[i] = v[j];
        v[j] = t;
      }
  out[y * w + x] = v[4];
}
