// The electric potential on a 3D lattice from the atoms within a cut-off.
// small: N=16 A=32
// large: N=96 A=64
// global: N N N
// local: 8 8 2
// arg: in f32 4*A 0 1
// arg: i32 A
// arg: f32 0.16
// arg: inout f32 N*N*N 0 1
kernel void work(constant float4 *atoms, int count, float cutoff2, global float *lattice) {
  float spacing = 1.0f / get_global_size(0), energy = 0, inverse = 1 / cutoff2;
  float x = get_global_id(0) * spacing, y = get_global_id(1) * spacing, z = get_global_id(2) * spacing;
  for (int i = 0; i < count; i++) {
    float dx = atoms[i].x - x, dy = atoms[i].y - y, dz = atoms[i].z - z, r2 = dx * dx + dy * dy + dz * dz;
    if (r2 < cutoff2) {
      float s = 1.f - r2 * inverse;
      energy += atoms[i].w * rsqrt(r2) * s * s;
    }
  }
  lattice[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] += energy;
}
