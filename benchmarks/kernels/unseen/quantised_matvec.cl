// A language model's matrix of four-bit weights times a vector. Blocks of 32 share a scale, and a group takes a row.
// small: R=64 C=1024
// large: R=4096 C=4096
// global: 32*R
// local: 32
// arg: in u8 R*C/2 0 256
// arg: in f16 R*C/32 0.01 0.1
// arg: in f32 C -1 1
// arg: out f32 R
// arg: local 128
// arg: i32 C
kernel void work(global const uchar *nibbles, global const half *scales, global const float *x, global float *y,
                 local float *partial, const int columns) {
  const int row = get_group_id(0), tid = get_local_id(0), size = get_local_size(0);
  partial[tid] = 0;
  for (int column = 2 * tid; column < columns; column += 2 * size) {
    const int block = (row * columns + column) / 32, pair = column % 32 / 2, start = column - column % 32;
    const float scale = vload_half(block, scales);
    const uchar both = nibbles[16 * block + pair];
    partial[tid] += ((both & 0xF) - 8) * scale * x[start + pair];
    partial[tid] += ((both >> 4) - 8) * scale * x[start + pair + 16];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int s = size / 2; s > 0; s >>= 1) {
    if (tid < s) partial[tid] += partial[tid + s];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (tid == 0) y[row] = partial[0];
}
