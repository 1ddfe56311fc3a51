// Work-efficient exclusive prefix sums of 512 values for each group.
// small: N=4096
// large: N=1048576
// global: N
// local: 256
// arg: in i32 2*N 0 100
// arg: out i32 2*N
// arg: local 2048
kernel void work(global const int *in, global int *out, local int *tree) {
  int id = get_local_id(0), n = 2 * get_local_size(0), at = 2 * get_global_id(0), step = 1;
  tree[2 * id] = in[at];
  tree[2 * id + 1] = in[at + 1];
  for (int d = n >> 1; d > 0; d >>= 1, step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < d) tree[step * (2 * id + 2) - 1] += tree[step * (2 * id + 1) - 1];
  }
  if (id == 0) tree[n - 1] = 0;
  for (int d = 1; d < n; d *= 2) {
    step >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < d) {
      int a = step * (2 * id + 1) - 1, b = step * (2 * id + 2) - 1, t = tree[a];
      tree[a] = tree[b];
      tree[b] += t;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[at] = tree[2 * id];
  out[at + 1] = tree[2 * id + 1];
}
