// A symmetric rank-k update that accumulates in global memory.
// small: N=64 K=32
// large: N=768 K=128
// global: N N
// local: 32 8
// arg: in f32 N*K -1 1
// arg: inout f32 N*N -1 1
// arg: f32 1.5
// arg: f32 0.5
// arg: i32 N
// arg: i32 K
typedef float real;
kernel void work(global real *a, global real *c, real alpha, real beta, int ni, int nk) {
  int j = get_global_id(0), i = get_global_id(1);
  if ((i < ni) && (j < ni)) {
    c[i * ni + j] *= beta;
    for (int k = 0; k < nk; k++) c[i * ni + j] += alpha * a[i * nk + k] * a[j * nk + k];
  }
}
