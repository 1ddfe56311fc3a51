// Integer functions, for each integer type.
#include "src/compiler/builtins/library/builtin.h"

COMPONENTWISE T min(T a, T b) { return MIN(a, b); }
COMPONENTWISE T max(T a, T b) { return MAX(a, b); }
COMPONENTWISE T clamp(T x, T low, T high) { return CLAMP(x, low, high); }
COMPONENTWISE UNSIGNED abs(T x) { return x < 0 ? -(UNSIGNED)x : (UNSIGNED)x; }
COMPONENTWISE UNSIGNED abs_diff(T a, T b) { return (UNSIGNED)MAX(a, b) - (UNSIGNED)MIN(a, b); }
COMPONENTWISE T add_sat(T a, T b) { return __builtin_elementwise_add_sat(a, b); }
COMPONENTWISE T sub_sat(T a, T b) { return __builtin_elementwise_sub_sat(a, b); }
COMPONENTWISE T clz(T x) { return __builtin_clzg((UNSIGNED)x, BITS); }
COMPONENTWISE T ctz(T x) { return __builtin_ctzg((UNSIGNED)x, BITS); }
COMPONENTWISE T popcount(T x) { return __builtin_popcountg((UNSIGNED)x); }
COMPONENTWISE T rotate(T x, T count) { return JOIN(__builtin_rotateleft, BITS)(x, count); }
COMPONENTWISE T hadd(T a, T b) { return (a & b) + ((a ^ b) >> 1); }
COMPONENTWISE T rhadd(T a, T b) { return (a | b) - ((a ^ b) >> 1); }

#if BITS < 64
#define WIDER_char short
#define WIDER_uchar ushort
#define WIDER_short int
#define WIDER_ushort uint
#define WIDER_int long
#define WIDER_uint ulong
typedef JOIN(WIDER_, T) wide;

COMPONENTWISE wide upsample(T high, UNSIGNED low) { return (wide)high << BITS | low; }
COMPONENTWISE T mul_hi(T a, T b) { return ((wide)a * b) >> BITS; }
COMPONENTWISE T mad_sat(T a, T b, T c) { return CLAMP((wide)((wide)a * b + c), (wide)LOWEST(T), (wide)HIGHEST(T)); }
#else
// From 32-bit products, which vector units have.
COMPONENTWISE T mul_hi(T a, T b) {
  const ulong a_low = (uint)a, b_low = (uint)b, a_high = (ulong)a >> 32, b_high = (ulong)b >> 32;
  const ulong first = a_high * b_low + (a_low * b_low >> 32), second = a_low * b_high;
  // Their sum has 65 bits. Written as a mean, LLVM does not turn all this back into one scalar 128-bit product.
  const ulong high = a_high * b_high + (((first & second) + ((first ^ second) >> 1)) >> 31);
  return high - (a < 0 ? b : 0) - (b < 0 ? a : 0);
}

COMPONENTWISE T mad_sat(T a, T b, T c) {
  const ulong low = (ulong)a * b + c;
  const T high = (ulong)mul_hi(a, b) + (low < (ulong)c) - (c < 0);
  const T limit = high < 0 ? LOWEST(T) : HIGHEST(T);
  return high == -((T)low < 0) ? low : limit;
}
#endif

COMPONENTWISE T mad_hi(T a, T b, T c) { return (UNSIGNED)mul_hi(a, b) + (UNSIGNED)c; }

#if BITS == 32
COMPONENTWISE T mul24(T a, T b) { return a * b; }
COMPONENTWISE T mad24(T a, T b, T c) { return a * b + c; }
#endif

// cl_khr_extended_bit_ops. An offset or a count may equal the width, which no single shift can express.
HELPER UNSIGNED shift_left(UNSIGNED x, uint count) { return count < BITS ? x << count : 0; }
HELPER UNSIGNED low_bits(uint count) { return shift_left(1, count) - 1; }

COMPONENTWISE T bit_reverse(T x) { return JOIN(__builtin_bitreverse, BITS)(x); }

COMPONENTWISE T bitfield_insert(T base, T insert, uint offset, uint count) {
  const UNSIGNED mask = shift_left(low_bits(count), offset);
  return (base & ~mask) | (shift_left(insert, offset) & mask);
}

COMPONENTWISE UNSIGNED bitfield_extract_unsigned(T base, uint offset, uint count) {
  return ((UNSIGNED)base >> offset) & low_bits(count);
}

COMPONENTWISE SIGNED bitfield_extract_signed(T base, uint offset, uint count) {
  const UNSIGNED sign = shift_left(1, count - 1);
  return (bitfield_extract_unsigned(base, offset, count) ^ sign) - sign;
}
