// SHA-1's round structure: integer work on a private array.
// global: 262144
// arg: out u32 262144
// arg: u32 12345
kernel void work(global uint *digests, uint seed) {
  uint w[16], a = 0x67452301, b = 0xEFCDAB89, c = 0x98BADCFE, d = 0x10325476, e = 0xC3D2E1F0;
  for (int i = 0; i < 16; i++) w[i] = seed * (i + 1) ^ (uint)get_global_id(0);
  for (int i = 0; i < 80; i++) {
    if (i >= 16) w[i & 15] = rotate(w[(i + 13) & 15] ^ w[(i + 8) & 15] ^ w[(i + 2) & 15] ^ w[i & 15], 1u);
    uint f = i < 20   ? bitselect(d, c, b) + 0x5A827999
             : i < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
             : i < 60 ? bitselect(b, c, b ^ d) + 0x8F1BBCDC
                      : (b ^ c ^ d) + 0xCA62C1D6;
    uint next = rotate(a, 5u) + f + e + w[i & 15];
    e = d, d = c, c = rotate(b, 30u), b = a, a = next;
  }
  digests[get_global_id(0)] = a ^ b ^ c ^ d ^ e;
}
