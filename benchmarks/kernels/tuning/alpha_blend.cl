// Lays one RGBA picture over another in integers.
// global: 2073600
// arg: in u8 8294400 0 256
// arg: in u8 8294400 0 256
// arg: out u8 8294400
kernel void work(global const uchar4 *top, global const uchar4 *bottom, global uchar4 *out) {
  size_t i = get_global_id(0);
  ushort4 a = convert_ushort4(top[i]), b = convert_ushort4(bottom[i]);
  out[i] = convert_uchar4((a * a.w + b * (ushort)(255 - a.w)) / (ushort)255);
}
