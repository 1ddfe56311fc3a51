// A 7-point stencil in doubles, with the first dimension as the slowest index.
// small: N=24
// large: N=128
// global: N N N
// arg: in f64 N*N*N 0 1
// arg: out f64 N*N*N
// arg: i32 N
kernel void work(global const double *u, global double *next, int n) {
  int z = get_global_id(0), y = get_global_id(1), x = get_global_id(2), at = (z * n + y) * n + x;
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
    next[at] = u[at];
  } else {
    next[at] = (u[at - 1] + u[at + 1] + u[at - n] + u[at + n] + u[at - n * n] + u[at + n * n]) / 6;
  }
}
