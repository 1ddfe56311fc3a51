// Packed RGB through a tone curve and a look-up table.
// small: N=8192
// large: N=2073600
// global: N
// arg: in u8 3*N 0 256
// arg: in u8 256 0 256
// arg: out u8 3*N
kernel void work(global const uchar *in, constant uchar *curve, global uchar *out) {
  size_t i = get_global_id(0);
  float3 c = pow(convert_float3(vload3(i, in)) / 255, 1 / 2.2f);
  uchar3 v = convert_uchar3_sat_rte(c * 255);
  vstore3((uchar3)(v.x, v.y, curve[in[3 * i + 2]]), i, out);
}
