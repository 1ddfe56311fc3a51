// Erodes a grey picture addressed by step and offset, from a local tile that each work-item fills two places of.
// small: W=128 H=96
// large: W=1920 H=1072
// global: W H
// local: 16 16
// arg: in u8 (W+64)*H 0 256
// arg: i32 W+64
// arg: i32 0
// arg: out u8 W*H
// arg: i32 W
// arg: i32 W
// arg: i32 H
#define RADIUS 2
#define SIDE (16 + 2 * RADIUS)
#define INSIDE(i, low, high, then, otherwise) ((i) < (low) | (i) >= (high) ? (otherwise) : (then))
kernel void work(global const uchar *in, int in_step, int in_offset, global uchar *out, int out_step, int cols,
                 int rows) {
  local uchar tile[2 * 16 * 16];
  int lx = get_local_id(0), ly = get_local_id(1), left = get_group_id(0) * 16 - RADIUS,
      top = get_group_id(1) * 16 - RADIUS;
#pragma unroll
  for (int part = 0; part < 2; part++) {
    int point = mad24(ly, 16, lx) + part * 256, x = left + point % SIDE, y = top + point / SIDE;
    int index = mad24(y, in_step, x + in_offset);
    uchar value = in[index >= 0 && index < rows * in_step ? index : 0];
    tile[point] = INSIDE(y, 0, rows, INSIDE(x, 0, cols, value, 255), 255);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int x = get_global_id(0), y = get_global_id(1);
  if (x < cols && y < rows) {
    uchar result = 255;
    for (int j = 0; j <= 2 * RADIUS; j++)
      for (int i = 0; i <= 2 * RADIUS; i++) result = min(result, tile[mad24(ly + j, SIDE, lx + i)]);
    out[mad24(y, out_step, x)] = result;
  }
}
