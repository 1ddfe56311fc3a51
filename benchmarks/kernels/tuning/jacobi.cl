// A 7-point stencil in doubles, with the first dimension as the slowest index.
// global: 128 128 128
// arg: in f64 2097152 0 1
// arg: out f64 2097152
// arg: i32 128
kernel void work(global const double *u, global double *next, int n) {
  int z = get_global_id(0), y = get_global_id(1), x = get_global_id(2), at = (z * n + y) * n + x;
  if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
    next[at] = u[at];
  } else {
    next[at] = (u[at - 1] + u[at + 1] + u[at - n] + u[at + n] + u[at - n * n] + u[at + n * n]) / 6;
  }
}
