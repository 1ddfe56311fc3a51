// The maths of `half`, computed in a wider type.
#include "src/compiler/builtins/library/builtin.h"

#define DECLARE BUILTIN __attribute__((const))

#define DEFINE_UNARY(name)     \
  DECLARE float name(float x); \
  COMPONENTWISE half name(half x) { return name((float)x); }
#define DEFINE_BINARY(name, second, wide_second) \
  DECLARE float name(float x, wide_second y);    \
  COMPONENTWISE half name(half x, second y) { return name((float)x, (wide_second)y); }

// clang-format off
DEFINE_UNARY(acos) DEFINE_UNARY(acosh) DEFINE_UNARY(acospi) DEFINE_UNARY(asin) DEFINE_UNARY(asinh) DEFINE_UNARY(asinpi)
DEFINE_UNARY(atan) DEFINE_UNARY(atanh) DEFINE_UNARY(atanpi) DEFINE_UNARY(cos) DEFINE_UNARY(cosh) DEFINE_UNARY(cospi)
DEFINE_UNARY(sin) DEFINE_UNARY(sinh) DEFINE_UNARY(sinpi) DEFINE_UNARY(tan) DEFINE_UNARY(tanh) DEFINE_UNARY(tanpi)
DEFINE_UNARY(exp) DEFINE_UNARY(exp2) DEFINE_UNARY(exp10) DEFINE_UNARY(expm1)
DEFINE_UNARY(log) DEFINE_UNARY(log2) DEFINE_UNARY(log10) DEFINE_UNARY(log1p) DEFINE_UNARY(logb)
DEFINE_UNARY(sqrt) DEFINE_UNARY(rsqrt) DEFINE_UNARY(cbrt)
DEFINE_UNARY(erf) DEFINE_UNARY(erfc) DEFINE_UNARY(lgamma) DEFINE_UNARY(tgamma)
DEFINE_BINARY(atan2, half, float) DEFINE_BINARY(atan2pi, half, float) DEFINE_BINARY(hypot, half, float)
DEFINE_BINARY(fmod, half, float) DEFINE_BINARY(remainder, half, float)
DEFINE_BINARY(pow, half, float) DEFINE_BINARY(powr, half, float)
DEFINE_BINARY(pown, int, int) DEFINE_BINARY(rootn, int, int) DEFINE_BINARY(ldexp, int, int)

DECLARE int ilogb(float x);
// clang-format on
COMPONENTWISE int ilogb(half x) { return ilogb((float)x); }

// In float, the sum would be rounded twice.
DECLARE half convert_half(double x);
COMPONENTWISE half fma(half a, half b, half c) { return convert_half((double)a * b + c); }

BUILTIN float sincos(float x, private float *cosine);

#define DEFINE_WITH_POINTERS(space, ...)                                                                          \
  BUILTIN float frexp(float x, space int *exponent);                                                              \
  BUILTIN float lgamma_r(float x, space int *sign);                                                               \
  BUILTIN float remquo(float x, float y, space int *quotient);                                                    \
  COMPONENTWISE half frexp(half x, space int *exponent) { return frexp((float)x, exponent); }                     \
  COMPONENTWISE half lgamma_r(half x, space int *sign) { return lgamma_r((float)x, sign); }                       \
  COMPONENTWISE half remquo(half x, half y, space int *quotient) { return remquo((float)x, (float)y, quotient); } \
  COMPONENTWISE half sincos(half x, space half *cosine) {                                                         \
    float wide_cosine;                                                                                            \
    const float sine = sincos((float)x, &wide_cosine);                                                            \
    *cosine = wide_cosine;                                                                                        \
    return sine;                                                                                                  \
  }
EACH_WRITABLE_SPACE(DEFINE_WITH_POINTERS)
