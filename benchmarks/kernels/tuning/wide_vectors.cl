// Arithmetic that was vectorised by hand, 16 floats at a time.
// small: N=2048
// large: N=262144
// global: N
// arg: in f32 16*N 0 1
// arg: in f32 16*N 0 1
// arg: out f32 16*N
kernel void work(global const float16 *a, global const float16 *b, global float16 *out) {
  int i = get_global_id(0);
  out[i] = fmax(a[i] * b[i] + 0.5f, b[i]);
}
