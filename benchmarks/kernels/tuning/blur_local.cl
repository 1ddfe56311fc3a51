// A box blur from a local tile with a halo.
// small: W=128 H=96
// large: W=1920 H=1072
// global: W H
// local: 16 16
// arg: in f32 W*H 0 1
// arg: out f32 W*H
// arg: i32 W
// arg: i32 H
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
