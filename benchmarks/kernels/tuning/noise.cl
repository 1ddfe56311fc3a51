// Four octaves of gradient noise from a permutation table.
// small: N=64
// large: N=1024
// global: N N
// arg: in u8 512 0 256
// arg: out f32 N*N
float gradient(int hash, float x, float y) { return (hash & 1 ? x : -x) + (hash & 2 ? y : -y); }
kernel void work(constant uchar *perm, global float *out) {
  float total = 0, scale = 1.0f / 64, amplitude = 1;
  for (int octave = 0; octave < 4; octave++, scale *= 2, amplitude /= 2) {
    float2 p = (float2)(get_global_id(0), get_global_id(1)) * scale, cell = floor(p), f = p - cell;
    int x = (int)cell.x & 255, y = (int)cell.y & 255, a = perm[x] + y, b = perm[x + 1] + y;
    float2 u = f * f * f * (f * (f * 6 - 15) + 10);
    total +=
        amplitude * mix(mix(gradient(perm[a], f.x, f.y), gradient(perm[b], f.x - 1, f.y), u.x),
                        mix(gradient(perm[a + 1], f.x, f.y - 1), gradient(perm[b + 1], f.x - 1, f.y - 1), u.x), u.y);
  }
  out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = total;
}
