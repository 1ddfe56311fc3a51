// Partial dot products, by a grid-stride loop and then one work-item's sum.
// small: G=1024 N=65536
// large: G=8192 N=4194304
// global: G
// local: 128
// arg: in f32 N -1 1
// arg: in f32 N -1 1
// arg: out f32 G/128
// arg: u32 N
kernel void work(global const float *a, global const float *b, global float *sums, uint n) {
  local float part[128];
  float sum = 0;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) sum += a[i] * b[i];
  part[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (int i = 1; i < 128; i++) sum += part[i];
    sums[get_group_id(0)] = sum;
  }
}
