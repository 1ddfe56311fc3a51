// Sorts by counting the smaller keys.
// small: N=512
// large: N=8192
// global: N
// arg: in i32 N 0 100000
// arg: out i32 N
// arg: i32 N
kernel void work(global const int *in, global int *out, int n) {
  int i = get_global_id(0), mine = in[i], rank = 0;
  for (int j = 0; j < n; j++) rank += in[j] < mine || (in[j] == mine && j < i);
  out[rank] = mine;
}
