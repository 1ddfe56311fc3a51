// A 64-tap filter over 16-bit audio.
// small: N=4096
// large: N=1048576
// global: N
// arg: in i16 N -30000 30000
// arg: in f32 64 -0.1 0.1
// arg: out f32 N
// arg: u32 64
kernel void work(global const short *in, constant float *taps, global float *out, uint count) {
  uint i = get_global_id(0);
  float sum = 0;
  for (uint k = 0; k < count; k++)
    if (i >= k) sum += taps[k] * in[i - k];
  out[i] = sum;
}
