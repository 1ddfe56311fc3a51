// Ten rounds of a cipher that looks bytes up in tables, as AES does.
// small: N=1024
// large: N=262144
// global: N
// arg: in u32 4*N 0 4294967295
// arg: in u32 1024 0 4294967295
// arg: out u32 4*N
kernel void work(global const uint4 *in, constant uint *t, global uint4 *out) {
  uint4 s = in[get_global_id(0)];
  for (int round = 0; round < 10; round++) {
#define COLUMN(a, b, c, d) (t[a & 255] ^ t[256 + (b >> 8 & 255)] ^ t[512 + (c >> 16 & 255)] ^ t[768 + (d >> 24)])
    s = (uint4)(COLUMN(s.x, s.y, s.z, s.w), COLUMN(s.y, s.z, s.w, s.x), COLUMN(s.z, s.w, s.x, s.y),
                COLUMN(s.w, s.x, s.y, s.z)) ^
        round;
  }
  out[get_global_id(0)] = s;
}
