// A sparse product with rows stored by jagged diagonals, and results scattered through a permutation.
// small: N=4096
// large: N=262144
// global: N
// local: 32
// arg: out f32 N
// arg: in f32 16*N -1 1
// arg: in i32 16*N 0 2048
// arg: in f32 N+2048 -1 1
// arg: in i32 N/32 4 17
// arg: i32 N
kernel void work(global float *result, global float *values, global int *offsets, global float *x,
                 constant int *lengths, const int rows) {
  int row = get_global_id(0);
  if (row < rows) {
    float sum = 0.0f;
    int bound = lengths[row / 32];
    for (int k = 0; k < bound; k++) {
      int j = k * rows + row;
      sum += values[j] * x[row + offsets[j]];
    }
    result[(row * 17) & (rows - 1)] = sum;
  }
}
