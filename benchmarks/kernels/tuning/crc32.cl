// Table-driven checksums of 256-byte messages.
// small: N=256
// large: N=32768
// global: N
// arg: in u8 256*N 0 256
// arg: in u32 256 0 4294967295
// arg: out u32 N
// arg: i32 256
kernel void work(global const uchar *data, constant uint *table, global uint *sums, int length) {
  global const uchar *message = data + get_global_id(0) * length;
  uint crc = ~0u;
  for (int i = 0; i < length; i++) crc = table[(crc ^ message[i]) & 255] ^ (crc >> 8);
  sums[get_global_id(0)] = ~crc;
}
