// Sorts by counting the smaller keys.
// global: 8192
// arg: in i32 8192 0 100000
// arg: out i32 8192
// arg: i32 8192
kernel void work(global const int *in, global int *out, int n) {
  int i = get_global_id(0), mine = in[i], rank = 0;
  for (int j = 0; j < n; j++) rank += in[j] < mine || (in[j] == mine && j < i);
  out[rank] = mine;
}
