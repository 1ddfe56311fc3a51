// Inverts numbers modulo a prime, by repeated squaring with 64-bit remainders.
// small: N=512
// large: N=65536
// global: N
// arg: in u32 N 2 1000000000
// arg: out u32 N
// arg: u32 1000000007
kernel void work(global const uint *in, global uint *out, uint prime) {
  ulong base = in[get_global_id(0)], result = 1;
  for (uint exponent = prime - 2; exponent; exponent >>= 1) {
    if (exponent & 1) result = result * base % prime;
    base = base * base % prime;
  }
  out[get_global_id(0)] = result;
}
