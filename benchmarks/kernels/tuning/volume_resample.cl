// Resamples a sheared volume with trilinear interpolation.
// small: N=24
// large: N=128
// global: N N N
// arg: in f32 N*N*N 0 1
// arg: out f32 N*N*N
// arg: i32 N
#define AT(i, j, k) volume[((cell.z + k) * n + cell.y + j) * n + cell.x + i]
#define ALONG(j, k) mix(AT(0, j, k), AT(1, j, k), f.x)
kernel void work(global const float *volume, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  float3 place = (float3)(x * 0.8f + y * 0.1f, y * 0.7f + z * 0.2f, z * 0.9f + 1), f = place - floor(place);
  int3 cell = convert_int3(place);
  out[(z * n + y) * n + x] = mix(mix(ALONG(0, 0), ALONG(1, 0), f.y), mix(ALONG(0, 1), ALONG(1, 1), f.y), f.z);
}
