// SHA-256's compression of one block for each work-item.
// small: N=1024
// large: N=131072
// global: N
// arg: in u32 16*N 0 4294967295
// arg: in u32 64 0 4294967295
// arg: out u32 8*N
#define ROR(x, n) rotate(x, 32u - n)
kernel void work(global const uint *blocks, constant uint *k, global uint *digests) {
  size_t id = get_global_id(0);
  uint w[64], s[8];
  for (int i = 0; i < 16; i++) w[i] = blocks[id * 16 + i];
  for (int i = 16; i < 64; i++)
    w[i] = w[i - 16] + (ROR(w[i - 15], 7) ^ ROR(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
           (ROR(w[i - 2], 17) ^ ROR(w[i - 2], 19) ^ w[i - 2] >> 10);
  for (int i = 0; i < 8; i++) s[i] = k[i];
  for (int i = 0; i < 64; i++) {
    uint t1 = s[7] + (ROR(s[4], 6) ^ ROR(s[4], 11) ^ ROR(s[4], 25)) + (s[4] & s[5] ^ ~s[4] & s[6]) + k[i] + w[i];
    uint t2 = (ROR(s[0], 2) ^ ROR(s[0], 13) ^ ROR(s[0], 22)) + (s[0] & s[1] ^ s[0] & s[2] ^ s[1] & s[2]);
    for (int j = 7; j > 0; j--) s[j] = s[j - 1];
    s[4] += t1;
    s[0] = t1 + t2;
  }
  for (int i = 0; i < 8; i++) digests[id * 8 + i] = s[i] + k[i];
}
