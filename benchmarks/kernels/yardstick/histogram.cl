// Per-group histograms with local atomics and a grid-stride loop.
// global: 16384
// local: 256
// arg: in u8 4194304 0 256
// arg: out i32 16384
// arg: i32 4194304
kernel void work(global const uchar *pixels, global int *histograms, int n) {
  local int bins[256];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[pixels[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  histograms[get_global_id(0)] = bins[get_local_id(0)];
}
