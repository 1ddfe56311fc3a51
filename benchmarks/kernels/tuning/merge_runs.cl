// A merge sort in local memory, where each key finds its place by binary search.
// small: N=4096
// large: N=524288
// global: N
// local: 128
// arg: in i32 N 0 1000000
// arg: out i32 N
kernel void work(global const int *in, global int *out) {
  local int keys[128];
  int id = get_local_id(0);
  keys[id] = in[get_global_id(0)];
  for (int run = 1; run < 128; run *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int key = keys[id], start = id & ~(run - 1), other = start ^ run, before = 0;
    for (int step = run; step; step /= 2) {
      if (before + step > run) continue;
      int rival = keys[other + before + step - 1];
      if (rival < key || (rival == key && other < start)) before += step;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[min(start, other) + id - start + before] = key;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = keys[id];
}
