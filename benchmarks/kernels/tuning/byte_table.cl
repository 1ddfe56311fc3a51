// Passes each byte through a table.
// small: N=65536
// large: N=8388608
// global: N
// arg: in u8 N 0 256
// arg: in u8 256 0 256
// arg: out u8 N
kernel void work(global const uchar *in, constant uchar *table, global uchar *out) {
  uint i = get_global_id(0);
  out[i] = table[in[i]];
}
