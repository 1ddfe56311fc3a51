// Conway's game on a torus, indexed in one dimension.
// small: N=80
// large: N=2000
// global: N*N
// arg: in u8 N*N 0 2
// arg: out u8 N*N
// arg: i32 N
kernel void work(global const uchar *cells, global uchar *next, int n) {
  int i = get_global_id(0), x = i % n, y = i / n, alive = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (dx || dy) alive += cells[(y + dy + n) % n * n + (x + dx + n) % n];
  next[i] = alive == 3 || (alive == 2 && cells[i]);
}
