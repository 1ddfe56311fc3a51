// Tree reduction in local memory.
// global: 4194304
// local: 256
// arg: in f32 4194304 0 1
// arg: out f32 16384
// arg: local 1024
kernel void work(global const float *in, global float *sums, local float *part) {
  uint id = get_local_id(0);
  part[id] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint half_size = get_local_size(0) / 2; half_size > 0; half_size >>= 1) {
    if (id < half_size) part[id] += part[id + half_size];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) sums[get_group_id(0)] = part[0];
}
