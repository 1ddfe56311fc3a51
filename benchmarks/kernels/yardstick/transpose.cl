// Transpose through a padded local tile.
// global: 2048 2048
// local: 16 16
// arg: in f32 4194304 0 1
// arg: out f32 4194304
// arg: i32 2048
kernel void work(global const float *in, global float *out, int n) {
  local float tile[16][17];
  int x = get_local_id(0), y = get_local_id(1), bx = get_group_id(0) * 16, by = get_group_id(1) * 16;
  tile[y][x] = in[(by + y) * n + bx + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(bx + y) * n + by + x] = tile[x][y];
}
