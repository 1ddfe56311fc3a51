// Conversions from T that round to nearest, which the common ones leave to the hardware.
#include "src/compiler/builtins/library/builtin.h"

#if IS_FLOATING(T)
#define DEFINE(to)                                           \
  BUILTIN __attribute__((const)) to convert_##to##_sat(T x); \
  COMPONENTWISE to convert_##to##_sat_rte(T x) { return convert_##to##_sat(__builtin_elementwise_rint(x)); }
DEFINE(char)
DEFINE(uchar)
DEFINE(short)
DEFINE(ushort)
#else
COMPONENTWISE float convert_float_rte(T x) {
  const UNSIGNED size = x < 0 ? -(UNSIGNED)x : x;
  const int excess = MAX(BITS - FLT_MANT_DIG - __builtin_clzg(size, BITS), 0);
  const UNSIGNED unit = (UNSIGNED)1 << excess, rest = size & (unit - 1);
  const bool goes_up = 2 * rest + (size >> excess & 1) > unit;
  const uint bits = as_uint((float)(int)(size >> excess)) + ((uint)excess << (FLT_MANT_DIG - 1)) + goes_up;
  return x < 0 ? -as_float(bits) : as_float(bits);
}

COMPONENTWISE float convert_float(T x) { return convert_float_rte(x); }
#endif
