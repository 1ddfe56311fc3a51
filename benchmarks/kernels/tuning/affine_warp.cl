// Warps three-byte pixels with fixed-point coordinates and a constant border.
// small: W=96 H=64
// large: W=1920 H=1080
// global: W H
// outliers: 0.002
// arg: in u8 3*W*H 0 256
// arg: i32 3*W
// arg: i32 0
// arg: i32 H
// arg: i32 W
// arg: out u8 3*W*H
// arg: i32 3*W
// arg: i32 0
// arg: f32 0.96875 0.125 -3 -0.125 0.96875 9 0 0
#define FRACTION_BITS 5
#define PIXEL(px, py)                                                                \
  ((px) >= 0 && (px) < cols && (py) >= 0 && (py) < rows                              \
       ? convert_float3(vload3(0, in + mad24(py, in_step, mad24(px, 3, in_offset)))) \
       : (float3)(0))
kernel void work(global const uchar *in, int in_step, int in_offset, int rows, int cols, global uchar *out,
                 int out_step, int out_offset, float8 m) {
  int dx = get_global_id(0), dy = get_global_id(1);
  if (dx < cols && dy < rows) {
    int fx = (int)rint(fma(m.s0, dx, fma(m.s1, dy, m.s2)) * 1024) + 16 >> 10 - FRACTION_BITS;
    int fy = (int)rint(fma(m.s3, dx, fma(m.s4, dy, m.s5)) * 1024) + 16 >> 10 - FRACTION_BITS;
    short sx = convert_short_sat(fx >> FRACTION_BITS), sy = convert_short_sat(fy >> FRACTION_BITS);
    float ax = (fx & 31) / 32.f, ay = (fy & 31) / 32.f;
    float3 value = PIXEL(sx + 0, sy + 0) * (1 - ax) * (1 - ay) + PIXEL(sx + 1, sy + 0) * ax * (1 - ay) +
                   PIXEL(sx + 0, sy + 1) * (1 - ax) * ay + PIXEL(sx + 1, sy + 1) * ax * ay;
    vstore3(convert_uchar3_sat_rte(value), 0, out + mad24(dy, out_step, mad24(dx, 3, out_offset)));
  }
}
