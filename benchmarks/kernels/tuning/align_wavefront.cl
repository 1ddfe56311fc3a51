// Aligns sequences in blocks of 16 by 16 cells, one anti-diagonal between barriers.
// small: B=32
// large: B=4096
// global: 16*B
// local: 16
// arg: in i32 256*B -4 6
// arg: out i32 256*B
// arg: local 1156
// arg: local 1024
// arg: i32 16*B
// arg: i32 3
#define SCORE(row, col) score[(row) * 17 + (col)]
#define MATCH(row, col) match[(row) * 16 + (col)]
int best_of(int a, int b, int c) {
  int k = a <= b ? b : a;
  return k <= c ? c : k;
}
kernel void work(global int *matches, global int *scores, local int *score, local int *match, int cols, int gap) {
  int tx = get_local_id(0), corner = 16 * get_group_id(0);
  if (tx == 0) SCORE(0, 0) = 0;
  for (int ty = 0; ty < 16; ty++) MATCH(ty, tx) = matches[corner + cols * ty + tx];
  SCORE(tx + 1, 0) = SCORE(0, tx + 1) = -gap * (tx + 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int m = 0; m < 16; m++) {
    if (tx <= m) {
      int x = tx + 1, y = m - tx + 1;
      SCORE(y, x) = best_of(SCORE(y - 1, x - 1) + MATCH(y - 1, x - 1), SCORE(y, x - 1) - gap, SCORE(y - 1, x) - gap);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int m = 14; m >= 0; m--) {
    if (tx <= m) {
      int x = tx + 16 - m, y = 16 - tx;
      SCORE(y, x) = best_of(SCORE(y - 1, x - 1) + MATCH(y - 1, x - 1), SCORE(y, x - 1) - gap, SCORE(y - 1, x) - gap);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int ty = 0; ty < 16; ty++) scores[corner + cols * ty + tx] = SCORE(ty + 1, tx + 1);
}
