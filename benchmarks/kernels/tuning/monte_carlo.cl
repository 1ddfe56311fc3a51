// Counts random points inside a circle, with a 64-bit generator.
// small: N=1024
// large: N=131072
// global: N
// outliers: 0.001
// arg: out i32 N
// arg: i32 256
float uniform(ulong *state) {
  *state = *state * 6364136223846793005ul + 1442695040888963407ul;
  return (uint)(*state >> 40) / 16777216.0f;
}
kernel void work(global int *hits, int samples) {
  ulong state = get_global_id(0) * 0x9E3779B97F4A7C15ul;
  int inside = 0;
  for (int i = 0; i < samples; i++) {
    float x = uniform(&state), y = uniform(&state);
    if (x * x + y * y < 1) inside++;
  }
  hits[get_global_id(0)] = inside;
}
