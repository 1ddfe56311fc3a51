// One pass of a sorting network over global memory.
// small: N=16384
// large: N=2097152
// global: N
// arg: in f32 2*N 0 1
// arg: out f32 2*N
// arg: u32 10
// arg: u32 2
kernel void work(global const float *in, global float *out, uint stage, uint pass) {
  uint id = get_global_id(0), distance = 1 << pass, left = id % distance + id / distance * 2 * distance;
  float a = in[left], b = in[left + distance];
  bool down = (id >> stage) & 1;
  out[left] = down ? fmax(a, b) : fmin(a, b);
  out[left + distance] = down ? fmin(a, b) : fmax(a, b);
}
