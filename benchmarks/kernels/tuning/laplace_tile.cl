// A 5-point stencil from a local tile, in groups of 10 by 10.
// small: N=120
// large: N=1500
// global: N N
// local: 10 10
// arg: in f32 (N+2)*(N+2) 0 1
// arg: out f32 N*N
// arg: i32 N
kernel void work(global const float *in, global float *out, int n) {
  local float tile[12][12];
  int x = get_local_id(0), y = get_local_id(1);
  for (int i = y * 10 + x; i < 144; i += 100)
    tile[i / 12][i % 12] = in[(get_group_id(1) * 10 + i / 12) * (n + 2) + get_group_id(0) * 10 + i % 12];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(1) * n + get_global_id(0)] =
      tile[y][x + 1] + tile[y + 2][x + 1] + tile[y + 1][x] + tile[y + 1][x + 2] - 4 * tile[y + 1][x + 1];
}
