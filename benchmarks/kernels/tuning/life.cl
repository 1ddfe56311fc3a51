// Conway's game on a torus, indexed in one dimension.
// global: 4000000
// arg: in u8 4000000 0 2
// arg: out u8 4000000
// arg: i32 2000
kernel void work(global const uchar *cells, global uchar *next, int n) {
  int i = get_global_id(0), x = i % n, y = i / n, alive = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (dx || dy) alive += cells[(y + dy + n) % n * n + (x + dx + n) % n];
  next[i] = alive == 3 || (alive == 2 && cells[i]);
}
