// 256-point transforms in local memory.
// small: N=2048
// large: N=524288
// global: N
// local: 128
// arg: in f32 4*N -1 1
// arg: out f32 4*N
kernel void work(global const float2 *in, global float2 *out) {
  local float2 data[256];
  uint id = get_local_id(0), base = get_group_id(0) * 256;
  data[id] = in[base + id];
  data[id + 128] = in[base + id + 128];
  for (uint span = 128; span; span >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint k = id & (span - 1), i = ((id - k) << 1) + k;
    float2 a = data[i], b = data[i + span], d = a - b;
    float angle = -M_PI_F * k / span, c = cos(angle), s = sin(angle);
    data[i] = a + b;
    data[i + span] = (float2)(d.x * c - d.y * s, d.x * s + d.y * c);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[base + id] = data[id];
  out[base + id + 128] = data[id + 128];
}
