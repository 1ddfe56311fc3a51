// Motion search: the best sum of absolute differences for each 8 by 8 block.
// small: W=64 H=48
// large: W=1280 H=704
// global: W/8 H/8
// arg: in u8 W*H 0 256
// arg: in u8 W*H 0 256
// arg: out i32 W*H/64
// arg: i32 W
// arg: i32 H
kernel void work(global const uchar *now, global const uchar *before, global int *best, int w, int h) {
  int bx = get_global_id(0) * 8, by = get_global_id(1) * 8, least = INT_MAX, found = 0;
  for (int dy = -4; dy <= 4; dy++)
    for (int dx = -4; dx <= 4; dx++) {
      if (bx + dx < 0 || by + dy < 0 || bx + dx + 8 > w || by + dy + 8 > h) continue;
      int sad = 0;
      for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
          sad += abs_diff(now[(by + y) * w + bx + x], before[(by + dy + y) * w + bx + dx + x]);
      if (sad < least) least = sad, found = (dy + 4) * 9 + dx + 4;
    }
  best[get_global_id(1) * get_global_size(0) + get_global_id(0)] = found;
}
