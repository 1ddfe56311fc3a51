// The edit distance between pairs of 24-letter words.
// small: N=128
// large: N=65536
// global: N
// arg: in u8 24*N 0 4
// arg: in u8 24*N 0 4
// arg: out i32 N
// arg: i32 24
kernel void work(global const uchar *a, global const uchar *b, global int *out, int n) {
  int id = get_global_id(0), row[65];
  for (int j = 0; j <= n; j++) row[j] = j;
  for (int i = 1; i <= n; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= n; j++) {
      int best = min(min(row[j], row[j - 1]) + 1, diagonal + (a[id * n + i - 1] != b[id * n + j - 1]));
      diagonal = row[j];
      row[j] = best;
    }
  }
  out[id] = row[n];
}
