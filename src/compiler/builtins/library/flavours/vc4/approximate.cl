// The native_ and half_ functions, and what replaces a function under -cl-fast-relaxed-math.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"
#include "src/compiler/builtins/library/math/trigonometric.h"

COMPONENTWISE float native_exp2(float x) { return exp2_estimate(x); }
COMPONENTWISE float native_exp(float x) { return exp2_estimate(x * M_LOG2E_F); }
COMPONENTWISE float native_exp10(float x) { return exp2_estimate(x * (float)(M_LN10 / M_LN2)); }
COMPONENTWISE float native_log2(float x) { return log2_estimate(x); }
COMPONENTWISE float native_log(float x) { return log2_estimate(x) * M_LN2_F; }
COMPONENTWISE float native_log10(float x) { return log2_estimate(x) * (float)(M_LN2 / M_LN10); }
COMPONENTWISE float native_powr(float x, float y) { return exp2_estimate(y * log2_estimate(x)); }

HELPER float approximate_sinpi(float r, int half_turns) {
  return negate_if_odd(r * POLYNOMIAL(r * r, NATIVE_SINPI_TERMS), half_turns);
}

COMPONENTWISE float native_sin(float x) {
  const float half_turns = magnitude(x) * M_1_PI_F;
  const int whole = half_turns + 0.5f;
  return times_sign_of(approximate_sinpi(half_turns - whole, whole), x);
}

COMPONENTWISE float native_cos(float x) {
  const float half_turns = x * M_1_PI_F;
  const int whole = half_turns;
  return approximate_sinpi(0.5f - magnitude(half_turns - whole), whole);
}

COMPONENTWISE float native_tan(float x) { return native_sin(x) * reciprocal_estimate(native_cos(x)); }

// An estimate of a logarithm has too few right bits near 1, and one of a power has too few where the exponent is large.
DECLARE(log, float)
DECLARE(log2, float)
DECLARE(log10, float)
DECLARE(powr, float, float)
COMPONENTWISE float half_log(float x) { return log(x); }
COMPONENTWISE float half_log2(float x) { return log2(x); }
COMPONENTWISE float half_log10(float x) { return log10(x); }
COMPONENTWISE float half_powr(float x, float y) { return powr(x, y); }

COMPONENTWISE float half_exp(float x) { return native_exp(x); }
COMPONENTWISE float half_exp2(float x) { return native_exp2(x); }
COMPONENTWISE float half_exp10(float x) { return native_exp10(x); }
COMPONENTWISE float half_recip(float x) { return reciprocal_estimate(x); }
COMPONENTWISE float half_divide(float x, float y) { return x * reciprocal_estimate(y); }
COMPONENTWISE float half_sqrt(float x) { return x * rsqrt_estimate(x); }

COMPONENTWISE float __pcl_relaxed_sin(float x) { return native_sin(x); }
COMPONENTWISE float __pcl_relaxed_cos(float x) { return native_cos(x); }
COMPONENTWISE float __pcl_relaxed_tan(float x) { return native_tan(x); }
COMPONENTWISE float __pcl_relaxed_powr(float x, float y) { return exp2_estimate(y * log2(x)); }

COMPONENTWISE float __pcl_relaxed_pow(float x, float y) {
  const int whole = magnitude_up_to(y, 0x1p24f);
  return pick(is_zero(y), 1, times_sign_of(__pcl_relaxed_powr(magnitude(x), y), pick(whole & 1, x, 0)));
}

#define DEFINE_RELAXED_SINCOS(space, ...)                                  \
  COMPONENTWISE float __pcl_relaxed_sincos(float x, space float *cosine) { \
    *cosine = native_cos(x);                                               \
    return native_sin(x);                                                  \
  }
EACH_WRITABLE_SPACE(DEFINE_RELAXED_SINCOS)
