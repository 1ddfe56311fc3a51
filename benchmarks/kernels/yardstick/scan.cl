// Inclusive prefix sum per work-group, with a value live across barriers.
// global: 2097152
// local: 128
// arg: in i32 2097152 0 100
// arg: out i32 2097152
// arg: local 512
kernel void work(global const int *in, global int *out, local int *sums) {
  int id = get_local_id(0);
  sums[id] = in[get_global_id(0)];
  for (int step = 1; step < get_local_size(0); step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int left = id >= step ? sums[id - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[id] += left;
  }
  out[get_global_id(0)] = sums[id];
}
