// All-pairs gravity on float4.
// global: 4096
// local: 64
// arg: in f32 16384 0 10
// arg: out f32 16384
// arg: i32 4096
kernel void work(global const float4 *bodies, global float4 *forces, int n) {
  float4 me = bodies[get_global_id(0)];
  float3 force = 0;
  for (int j = 0; j < n; j++) {
    float4 other = bodies[j];
    float3 d = other.xyz - me.xyz;
    float inverse = rsqrt(dot(d, d) + 0.01f);
    force += d * (other.w * inverse * inverse * inverse);
  }
  forces[get_global_id(0)] = (float4)(force, 0);
}
