// The native_ and half_ functions, and what replaces a function under -cl-fast-relaxed-math. T is float.
#include "src/compiler/builtins/library/math/logarithm.h"
#include "src/compiler/builtins/library/math/root.h"
#include "src/compiler/builtins/library/math/trigonometric.h"

// Without maths operations, denormal results become zero, and those from 2^127.5 up infinity.
COMPONENTWISE float native_exp2(float x) {
  if (has_maths_operations()) {
    const float r = distance_from_step(x, STEP_OF_ONE);
    return times_power_of_two(POLYNOMIAL(r, 1, NATIVE_EXP2_TERMS), x - r);
  }
  x = within(x, -BIAS, BIAS + 1);
  const float rounded = x + (ROUNDER + BIAS);
  return POLYNOMIAL(x - (rounded - (ROUNDER + BIAS)), 1, NATIVE_EXP2_TERMS) *
         from_bits(to_bits(rounded) << FRACTION_BITS);
}

COMPONENTWISE float native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
COMPONENTWISE float native_exp10(float x) { return native_exp2(x * (float)(M_LN10 / M_LN2)); }

// Zero gives -infinity, on which powr(0, y) relies, and denormals may; negative numbers and NaN give NaN.
COMPONENTWISE float native_log2(float x) {
  RETURN_LOG_IF_TABULATED(x, LOG2_PIECES, fused(f, slope, n))
  const log_parts parts = split_normal(x);
  const float n = pick(x >= FLT_MIN, parts.n, pick(x >= 0, -INFINITY, NOT_A_NUMBER));
  return multiply_add(parts.f, POLYNOMIAL(parts.f, NATIVE_LOG2_TERMS), n);
}

COMPONENTWISE float native_log(float x) { return native_log2(x) * M_LN2_F; }
COMPONENTWISE float native_log10(float x) { return native_log2(x) * (float)(M_LN2 / M_LN10); }
COMPONENTWISE float native_powr(float x, float y) { return native_exp2(y * native_log2(x)); }

HELPER float approximate_sinpi(float half_turns) {
  const float rounded = half_turns + ROUNDER;
  const float r = half_turns - (rounded - ROUNDER);
  return negate_if_odd(r * POLYNOMIAL(r * r, NATIVE_SINPI_TERMS), to_bits(rounded));
}

COMPONENTWISE float native_sin(float x) { return approximate_sinpi(x * M_1_PI_F); }
COMPONENTWISE float native_cos(float x) { return approximate_sinpi(multiply_add(x, M_1_PI_F, 0.5f)); }
COMPONENTWISE float native_tan(float x) { return native_sin(x) / native_cos(x); }

// Programs tuned on GPUs count on nearly full precision from these, which the bare estimates lack.
COMPONENTWISE float native_rsqrt(float x) {
  const float estimate = rsqrt_estimate(x);
  const float error = rsqrt_error_or_one(x, estimate);
  return multiply_add(0.5f * estimate, pick(has_maths_operations() | (error > -1), error, 1), estimate);
}

COMPONENTWISE float native_sqrt(float x) { return square_root(x); }
COMPONENTWISE float native_recip(float x) { return 1 / x; }
COMPONENTWISE float native_divide(float x, float y) { return x / y; }

// The half_ functions may flush denormals, but keep every other edge case. For some, that is most of what the precise
// function costs.
#define DECLARE_PRECISE(name) BUILTIN __attribute__((const)) float name(float x);
#define DEFINE_AS_PRECISE(name) \
  DECLARE_PRECISE(name)         \
  COMPONENTWISE float half_##name(float x) { return name(x); }
DEFINE_AS_PRECISE(cos)
DEFINE_AS_PRECISE(sin)
DEFINE_AS_PRECISE(tan)
DECLARE_PRECISE(log2)

// With maths operations, the native_ functions keep the edge cases too.
#define DEFINE_EXPONENTIAL(name) \
  DECLARE_PRECISE(name)          \
  COMPONENTWISE float half_##name(float x) { return has_maths_operations() ? native_##name(x) : name(x); }
#define DEFINE_LOGARITHM(name)                                                   \
  COMPONENTWISE float half_##name(float x) {                                     \
    return pick(!has_maths_operations() & (x == INFINITY), x, native_##name(x)); \
  }
DEFINE_EXPONENTIAL(exp)
DEFINE_EXPONENTIAL(exp2)
DEFINE_EXPONENTIAL(exp10)
DEFINE_LOGARITHM(log)
DEFINE_LOGARITHM(log2)
DEFINE_LOGARITHM(log10)

COMPONENTWISE float half_powr(float x, float y) { return exp2(y * log2(x)); }
COMPONENTWISE float half_rsqrt(float x) { return rsqrt_estimate(x); }
COMPONENTWISE float half_sqrt(float x) { return square_root(x); }
COMPONENTWISE float half_recip(float x) { return has_maths_operations() ? reciprocal_estimate(x) : 1 / x; }
COMPONENTWISE float half_divide(float x, float y) { return x / y; }

// The specification allows these derivations, and -cl-fast-relaxed-math rules out NaN and infinity.
COMPONENTWISE float __pcl_relaxed_sin(float x) { return native_sin(x); }
COMPONENTWISE float __pcl_relaxed_cos(float x) { return native_cos(x); }
COMPONENTWISE float __pcl_relaxed_tan(float x) { return native_sin(x) * (1 / native_cos(x)); }
COMPONENTWISE float __pcl_relaxed_powr(float x, float y) { return half_powr(x, y); }

COMPONENTWISE float __pcl_relaxed_pow(float x, float y) {
  const float result = times_sign_of(__pcl_relaxed_powr(magnitude(x), y), pick(is_integer(y / 2), 0, x));
  return pick(y == 0, 1, result);
}

#define DEFINE_RELAXED_SINCOS(space, ...)                                  \
  COMPONENTWISE float __pcl_relaxed_sincos(float x, space float *cosine) { \
    *cosine = native_cos(x);                                               \
    return native_sin(x);                                                  \
  }
EACH_WRITABLE_SPACE(DEFINE_RELAXED_SINCOS)
