// A recursive filter, one channel for each work-item.
// small: N=64 S=256
// large: N=512 S=4096
// global: N
// arg: in f32 N*S -1 1
// arg: out f32 N*S
// arg: i32 S
kernel void work(global const float *in, global float *out, int samples) {
  int base = get_global_id(0) * samples;
  float z1 = 0, z2 = 0;
  for (int i = 0; i < samples; i++) {
    float x = in[base + i], y = 0.2f * x + z1;
    z1 = 0.4f * x + 0.37f * y + z2;
    z2 = 0.2f * x - 0.19f * y;
    out[base + i] = y;
  }
}
