// Motion search: the best sum of absolute differences for each 8 by 8 block.
// global: 160 88
// arg: in u8 901120 0 256
// arg: in u8 901120 0 256
// arg: out i32 14080
// arg: i32 1280
// arg: i32 704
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
