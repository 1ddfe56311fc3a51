// Lays one RGBA picture over another in integers.
// small: N=32768
// large: N=2073600
// global: N
// arg: in u8 4*N 0 256
// arg: in u8 4*N 0 256
// arg: out u8 4*N
kernel void work(global const uchar4 *top, global const uchar4 *bottom, global uchar4 *out) {
  size_t i = get_global_id(0);
  ushort4 a = convert_ushort4(top[i]), b = convert_ushort4(bottom[i]);
  out[i] = convert_uchar4((a * a.w + b * (ushort)(255 - a.w)) / (ushort)255);
}
