// One matrix row per work-item: neighbouring work-items read far apart.
// global: 2000
// arg: in f32 4000000 -1 1
// arg: in f32 2000 -1 1
// arg: out f32 2000
// arg: i32 2000
kernel void work(global const float *m, global const float *v, global float *out, int n) {
  int row = get_global_id(0);
  out[row] = 0;
  for (int k = 0; k < n; k++) out[row] += m[row * n + k] * v[k];
}
