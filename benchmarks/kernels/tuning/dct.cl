// 8 by 8 cosine transform through local memory.
// small: W=128 H=96
// large: W=1920 H=1080
// global: W H
// local: 8 8
// arg: in f32 W*H -128 128
// arg: in f32 64 -0.5 0.5
// arg: out f32 W*H
// arg: u32 W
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
