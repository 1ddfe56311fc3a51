// One group normalises one row.
// small: R=32
// large: R=2048
// global: 64*R
// local: 64
// arg: in f32 1024*R -4 4
// arg: out f32 1024*R
// arg: i32 1024
kernel void work(global const float *in, global float *out, int n) {
  local float part[64];
  int id = get_local_id(0), row = get_group_id(0) * n;
  float sum = 0;
  for (int i = id; i < n; i += 64) sum += exp(in[row + i]);
  part[id] = sum;
  for (int s = 1; s < 64; s *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id % (2 * s) == 0) part[id] += part[id + s];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = id; i < n; i += 64) out[row + i] = exp(in[row + i]) / part[0];
}
