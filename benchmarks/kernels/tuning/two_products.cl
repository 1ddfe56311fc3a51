// The weighted sum of two matrix-vector products, a row for each work-item, accumulated in global memory.
// small: N=192
// large: N=2048
// global: N
// local: 64
// arg: in f32 N*N -1 1
// arg: in f32 N*N -1 1
// arg: in f32 N -1 1
// arg: out f32 N
// arg: out f32 N
// arg: f32 1.5
// arg: f32 0.25
// arg: i32 N
kernel void work(global float *a, global float *b, global float *x, global float *y, global float *part, float alpha,
                 float beta, int n) {
  int i = get_global_id(0);
  if (i < n) {
    for (int j = 0; j < n; j++) {
      part[i] += a[i * n + j] * x[j];
      y[i] += b[i * n + j] * x[j];
    }
    y[i] = alpha * part[i] + beta * y[i];
  }
}
