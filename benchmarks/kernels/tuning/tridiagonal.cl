// Solves many small systems in doubles, by the Thomas algorithm.
// small: S=512
// large: S=32768
// global: S
// arg: in f64 64*S 3 4
// arg: in f64 64*S -1 1
// arg: out f64 64*S
// arg: i32 S
#define N 64
kernel void work(global const double *diagonal, global const double *rhs, global double *x, int systems) {
  int s = get_global_id(0);
  double c[N], d[N];
  c[0] = -1 / diagonal[s], d[0] = rhs[s] / diagonal[s];
  for (int i = 1; i < N; i++) {
    double pivot = diagonal[i * systems + s] + c[i - 1];
    c[i] = -1 / pivot;
    d[i] = (rhs[i * systems + s] + d[i - 1]) / pivot;
  }
  double next = 0;
  for (int i = N - 1; i >= 0; i--) x[i * systems + s] = next = d[i] - c[i] * next;
}
