// The geometric functions, for each floating-point type.
#include "src/compiler/builtins/library/real.h"

typedef VECTOR(2) T2;
typedef VECTOR(3) T3;
typedef VECTOR(4) T4;

#define EACH_GEOMETRIC_VECTOR(define) define(2) define(3) define(4)

BUILTIN T dot(T a, T b) { return a * b; }
BUILTIN T dot(T2 a, T2 b) { return multiply_add(a.y, b.y, a.x * b.x); }
BUILTIN T dot(T3 a, T3 b) { return multiply_add(a.z, b.z, dot(a.xy, b.xy)); }
BUILTIN T dot(T4 a, T4 b) { return multiply_add(a.w, b.w, dot(a.xyz, b.xyz)); }

BUILTIN T3 cross(T3 a, T3 b) {
#pragma OPENCL FP_CONTRACT ON
  return a.yzx * b.zxy - a.zxy * b.yzx;
}

BUILTIN T4 cross(T4 a, T4 b) { return (T4)(cross(a.xyz, b.xyz), 0); }

BUILTIN T length(T x) { return magnitude(x); }
BUILTIN T distance(T a, T b) { return magnitude(a - b); }
BUILTIN T normalize(T x) { return pick(magnitude(x) > 0, with_sign_of(1, x), x); }

#if BITS == 16
#define DEFINE(n)                                                                                             \
  BUILTIN float length(float##n v);                                                                           \
  BUILTIN float##n normalize(float##n v);                                                                     \
  BUILTIN half length(half##n v) { return length(CONVERT(float##n, v)); }                                     \
  BUILTIN half distance(half##n a, half##n b) { return length(CONVERT(float##n, a) - CONVERT(float##n, b)); } \
  BUILTIN half##n normalize(half##n v) { return CONVERT(half##n, normalize(CONVERT(float##n, v))); }
EACH_GEOMETRIC_VECTOR(DEFINE)

#else
#include "src/compiler/builtins/library/math/root.h"

// Whether a sum of squares has overflowed or may have lost precision to underflow.
HELPER bool needs_scaling(T sum) { return (sum < BY_PRECISION(0x1p-100, 0x1p-960)) | (sum == INFINITE); }
HELPER T scale_for(T sum) { return pick(sum < 1, BY_PRECISION(0x1p100, 0x1p600), BY_PRECISION(0x1p-66, 0x1p-514)); }
HELPER T unscale_for(T sum) { return pick(sum < 1, BY_PRECISION(0x1p-100, 0x1p-600), BY_PRECISION(0x1p66, 0x1p514)); }

#define DEFINE(n)                                                                                        \
  BUILTIN T length(T##n v) {                                                                             \
    const T sum = dot(v, v);                                                                             \
    if (!RARELY(needs_scaling(sum))) return square_root(sum);                                            \
    v *= scale_for(sum);                                                                                 \
    return square_root(dot(v, v)) * unscale_for(sum);                                                    \
  }                                                                                                      \
  BUILTIN T distance(T##n a, T##n b) { return length(a - b); }                                           \
  BUILTIN T##n normalize(T##n v) {                                                                       \
    T sum = dot(v, v);                                                                                   \
    if (RARELY(needs_scaling(sum))) {                                                                    \
      v *= scale_for(sum);                                                                               \
      const bool has_infinity = dot(v, v) == INFINITE;                                                   \
      UNROLLED_FOR (int i = 0; i < n; i++) v[i] = pick(has_infinity, direction_of_infinity(v[i]), v[i]); \
      sum = at_least(dot(v, v), SMALLEST_NORMAL);                                                        \
    }                                                                                                    \
    return v * rsqrt_of_normal(sum);                                                                     \
  }
HELPER T direction_of_infinity(T x) { return with_sign_of(pick(is_infinite(x), 1, 0), x); }
EACH_GEOMETRIC_VECTOR(DEFINE)
#endif

#if BITS == 32
#define DEFINE_FAST(n)                                                               \
  BUILTIN float fast_length(float##n v) { return square_root(dot(v, v)); }           \
  BUILTIN float fast_distance(float##n a, float##n b) { return fast_length(a - b); } \
  BUILTIN float##n fast_normalize(float##n v) { return v * rsqrt_of_normal(at_least(dot(v, v), SMALLEST_NORMAL)); }
BUILTIN float fast_length(float x) { return length(x); }
BUILTIN float fast_distance(float a, float b) { return distance(a, b); }
BUILTIN float fast_normalize(float x) { return normalize(x); }
EACH_GEOMETRIC_VECTOR(DEFINE_FAST)
#endif
