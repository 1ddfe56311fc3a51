// Lennard-Jones forces in a periodic box, from a list of each atom's neighbours.
// small: N=512
// large: N=98304
// global: N
// local: 128
// arg: out f32 4*N
// arg: in f32 4*N 0 4
// arg: i32 32
// arg: in i32 32*N 1 400
// arg: f32 4
// arg: f32 3.5
// arg: i32 N
// outliers: 0.001
kernel void work(global float4 *restrict forces, global const float4 *restrict places, const int most,
                 global const int *restrict list, const float box, const float cutoff2, const int atoms) {
  uint i = get_global_id(0);
  float4 mine = places[i], force = 0;
  int k = 0;
  while (k < most) {
    int j = i + list[k * atoms + i];
    if (j >= atoms) j -= atoms;
    float3 d = mine.xyz - places[j].xyz;
    d -= box * rint(d / box);
    float r2 = d.x * d.x + d.y * d.y + d.z * d.z;
    if (r2 < cutoff2) {
      float inverse2 = 1.0f / (r2 + 0.5f), inverse6 = inverse2 * inverse2 * inverse2;
      force.xyz += d * inverse2 * inverse6 * (1.5f * inverse6 - 2.0f);
      force.w += inverse6 * (inverse6 - 1.0f);
    }
    k++;
  }
  forces[i] = force;
}
