// Rebuilds the missing lines of a video field along the best of five directions, bounded by the frames around it.
// small: W=192 H=96
// large: W=1920 H=1080
// global: W H
// arg: in u8 W*H 0 256
// arg: in u8 W*H 0 256
// arg: in u8 W*H 0 256
// arg: out u8 W*H
// arg: i32 W
// arg: i32 H
// arg: i32 1
int mismatch(global const uchar *above, global const uchar *below, int slant) {
  return abs(above[slant - 1] - below[-slant - 1]) + abs(above[slant] - below[-slant]) +
         abs(above[slant + 1] - below[-slant + 1]);
}
kernel void work(global const uchar *before, global const uchar *now, global const uchar *after, global uchar *out,
                 int width, int height, int parity) {
  int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
  if (y % 2 == parity || y == 0 || y == height - 1 || x < 3 || x >= width - 3) {
    out[at] = now[at];
    return;
  }
  global const uchar *above = now + at - width, *below = now + at + width;
  int guess = (above[0] + below[0]) >> 1, best = mismatch(above, below, 0) - 1;
  for (int side = -1; side <= 1; side += 2)
    for (int slant = side; abs(slant) <= 2; slant += side) {
      int score = mismatch(above, below, slant);
      if (score >= best) break;
      best = score;
      guess = (above[slant] + below[-slant]) >> 1;
    }
  int still = (before[at] + after[at]) >> 1;
  int motion = max((int)abs(before[at] - after[at]) >> 1,
                   (int)(abs(before[at - width] - above[0]) + abs(before[at + width] - below[0])) >> 1);
  out[at] = clamp(guess, still - motion, still + motion);
}
