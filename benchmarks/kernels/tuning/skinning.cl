// Moves vertices by four weighted bone matrices.
// small: N=4096
// large: N=262144
// global: N
// arg: in f32 4*N -1 1
// arg: in u8 4*N 0 64
// arg: in f32 4*N 0 0.5
// arg: in f32 768 -1 1
// arg: out f32 4*N
kernel void work(global const float4 *rest, global const uchar4 *joints, global const float4 *weights,
                 global const float4 *bones, global float4 *posed) {
  int i = get_global_id(0);
  float4 p = (float4)(rest[i].xyz, 1), w = weights[i], sum = 0;
  uchar4 j = joints[i];
  int index[4] = {j.x, j.y, j.z, j.w};
  float weight[4] = {w.x, w.y, w.z, w.w};
  for (int k = 0; k < 4; k++) {
    global const float4 *m = bones + 3 * index[k];
    sum += weight[k] * (float4)(dot(m[0], p), dot(m[1], p), dot(m[2], p), 1);
  }
  posed[i] = sum;
}
