// Sparse rows of uneven length with indirect reads.
// global: 65536
// arg: in i32 65536 4 33
// arg: in i32 2097152 0 65536
// arg: in f32 2097152 -1 1
// arg: in f32 65536 -1 1
// arg: out f32 65536
kernel void work(global const int *lengths, global const int *columns, global const float *values,
                 global const float *x, global float *y) {
  int row = get_global_id(0);
  float sum = 0;
  for (int j = row * 32; j < row * 32 + lengths[row]; j++) sum += values[j] * x[columns[j]];
  y[row] = sum;
}
