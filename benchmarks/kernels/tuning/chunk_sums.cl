// A sum as it is written for a CPU: a few work-items, each with a long run of its own.
// small: N=16384
// large: N=1048576
// global: 8
// arg: in i32 8*N 0 100
// arg: out i32 8
// arg: i32 N
kernel void work(global const int *in, global int *sums, int length) {
  int chunk = get_global_id(0), sum = 0;
  for (int k = 0; k < length; k++) sum += 3 * in[chunk * length + k];
  sums[chunk] = sum;
}
