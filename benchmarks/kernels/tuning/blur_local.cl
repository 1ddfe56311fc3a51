// A box blur from a local tile with a halo.
// global: 1920 1072
// local: 16 16
// arg: in f32 2058240 0 1
// arg: out f32 2058240
// arg: i32 1920
// arg: i32 1072
kernel void work(global const float *in, global float *out, int w, int h) {
  local float tile[20][20];
  int lx = get_local_id(0), ly = get_local_id(1), x0 = get_group_id(0) * 16 - 2, y0 = get_group_id(1) * 16 - 2;
  for (int i = ly * 16 + lx; i < 400; i += 256)
    tile[i / 20][i % 20] = in[clamp(y0 + i / 20, 0, h - 1) * w + clamp(x0 + i % 20, 0, w - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) sum += tile[ly + j][lx + i];
  out[get_global_id(1) * w + get_global_id(0)] = sum / 25;
}
