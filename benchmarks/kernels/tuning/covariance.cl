// A covariance matrix in doubles. Each work-item fills a row from the diagonal on, and its mirror image.
// small: M=64 N=32
// large: M=512 N=384
// global: M
// local: 32
// arg: out f64 M*M
// arg: in f64 M*N -1 1
// arg: i32 M
// arg: i32 N
kernel void work(global double *result, global double *data, int m, int n) {
  int first = get_global_id(0);
  if (first < m) {
    for (int second = first; second < m; second++) {
      result[first * m + second] = 0.0;
      for (int i = 0; i < n; i++) result[first * m + second] += data[i * m + first] * data[i * m + second];
      result[second * m + first] = result[first * m + second];
    }
  }
}
