// Updates an electric field in place from the curl of the magnetic one, with a material for each cell.
// A work-item walks up a column of the grid.
// small: N=32 Z=12
// large: N=160 Z=96
// global: N N
// local: 32 4
// arg: inout f32 N*N*Z -1 1
// arg: inout f32 N*N*Z -1 1
// arg: inout f32 N*N*Z -1 1
// arg: in f32 N*N*Z -1 1
// arg: in f32 N*N*Z -1 1
// arg: in f32 N*N*Z -1 1
// arg: in u8 N*N*Z 0 6
// arg: in f32 12 0.3 0.9
// arg: i32 N N Z 0
kernel void work(global float *ex, global float *ey, global float *ez, global const float *hx, global const float *hy,
                 global const float *hz, global const uchar *material, constant float2 *constants, int4 size) {
  const int i = get_global_id(0), j = get_global_id(1);
  if (i == 0 || j == 0) return;
  const size_t plane = size.x * size.y;
  size_t at = j * size.x + i;
  float hx_below = hx[at], hy_below = hy[at];
  for (int k = 1; k < size.z; k++) {
    at += plane;
    const float2 c = constants[material[at]];
    const float x = hx[at], y = hy[at], z = hz[at];
    ex[at] = c.s0 * ex[at] + c.s1 * ((z - hz[at - size.x]) - (y - hy_below));
    ey[at] = c.s0 * ey[at] + c.s1 * ((x - hx_below) - (z - hz[at - 1]));
    ez[at] = c.s0 * ez[at] + c.s1 * ((y - hy[at - 1]) - (x - hx[at - size.x]));
    hx_below = x, hy_below = y;
  }
}
