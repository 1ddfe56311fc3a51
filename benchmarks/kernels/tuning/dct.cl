// 8 by 8 cosine transform through local memory.
// global: 1920 1080
// local: 8 8
// arg: in f32 2073600 -128 128
// arg: in f32 64 -0.5 0.5
// arg: out f32 2073600
// arg: u32 1920
kernel void work(global const float *in, constant float *basis, global float *out, uint w) {
  local float block[8][8], half_done[8][8];
  uint x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * w + get_global_id(0);
  block[y][x] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (uint k = 0; k < 8; k++) sum += block[y][k] * basis[x * 8 + k];
  half_done[y][x] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = 0;
  for (uint k = 0; k < 8; k++) sum += half_done[k][x] * basis[y * 8 + k];
  out[at] = sum;
}
