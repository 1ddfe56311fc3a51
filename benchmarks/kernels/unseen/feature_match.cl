// Matches 256-bit descriptors by Hamming distance, and keeps a match only if the second best is clearly worse.
// small: Q=128 T=128
// large: Q=2048 T=4096
// global: Q
// arg: in u32 8*Q 0 4294967295
// arg: in u32 8*T 0 4294967295
// arg: out i32 2*Q
// arg: out i32 1
// arg: i32 T
// arg: f32 0.96875
kernel void work(global const uint8 *queries, global const uint8 *known, global int2 *matches,
                 volatile global int *accepted, int count, float ratio) {
  const int q = get_global_id(0);
  const uint8 mine = queries[q];
  int best = INT_MAX, second = INT_MAX, index = -1;
  for (int t = 0; t < count; t++) {
    uint8 bits = popcount(mine ^ known[t]);
    uint4 four = bits.lo + bits.hi;
    int apart = four.x + four.y + four.z + four.w;
    if (apart < best) {
      second = best;
      best = apart;
      index = t;
    } else if (apart < second) {
      second = apart;
    }
  }
  if (best < ratio * second)
    atomic_inc(accepted);
  else
    index = -1;
  matches[q] = (int2)(index, best);
}
