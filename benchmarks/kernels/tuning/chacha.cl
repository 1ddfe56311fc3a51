// A ChaCha block for each work-item, on vectors of four words.
// small: N=1024
// large: N=131072
// global: N
// arg: in u32 8 0 4294967295
// arg: out u32 16*N
void quarter_rounds(uint4 *a, uint4 *b, uint4 *c, uint4 *d) {
  *a += *b, *d = rotate(*d ^ *a, (uint4)16);
  *c += *d, *b = rotate(*b ^ *c, (uint4)12);
  *a += *b, *d = rotate(*d ^ *a, (uint4)8);
  *c += *d, *b = rotate(*b ^ *c, (uint4)7);
}
kernel void work(constant uint4 *key, global uint4 *stream) {
  uint id = get_global_id(0);
  uint4 start[4] = {(uint4)(0x61707865, 0x3320646e, 0x79622d32, 0x6b206574), key[0], key[1], (uint4)(id, 0, 1, 2)};
  uint4 a = start[0], b = start[1], c = start[2], d = start[3];
  for (int round = 0; round < 10; round++) {
    quarter_rounds(&a, &b, &c, &d);
    b = b.yzwx, c = c.zwxy, d = d.wxyz;
    quarter_rounds(&a, &b, &c, &d);
    b = b.wxyz, c = c.zwxy, d = d.yzwx;
  }
  stream[4 * id] = a + start[0], stream[4 * id + 1] = b + start[1];
  stream[4 * id + 2] = c + start[2], stream[4 * id + 3] = d + start[3];
}
