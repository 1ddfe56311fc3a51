// Logarithms and the inverse hyperbolic functions.
#include "src/compiler/builtins/library/flavours/vc4/qpu.h"
#include "src/compiler/builtins/library/math/logarithm.h"

HELPER float tail_of(float f) {
  const pair tail = log1p_tail(f);
  return tail.x * tail.y;
}

HELPER float log_of(log_parts p) { return p.n * PART(0, LN2_PARTS) + p.f + (p.n * PART(1, LN2_PARTS) + tail_of(p.f)); }
HELPER float log2_of(log_parts p) { return p.n + p.f + (p.f * (float)(M_LOG2E - 1) + tail_of(p.f) * M_LOG2E_F); }

HELPER float log10_of(log_parts p) {
  const float small = p.n * PART(1, LOG10_2_PARTS) + p.f * (float)(M_LOG10E - 0.5) + tail_of(p.f) * M_LOG10E_F;
  const pair large = exact_sum(p.n * PART(0, LOG10_2_PARTS), p.f / 2);
  return large.HIGH + (large.HIGH * NUDGE + large.LOW + small);
}

HELPER float log_or_limit(float x, float finite) {
  return pick(is_zero(x), -INFINITY, nan_if(has_sign_bit(x), pick(exceeds(x, FLT_MAX), x, finite)));
}

DEFINE_WITH_SPECIALS(log, log_of(split_normal(x)), log_or_limit(x, finite))
DEFINE_WITH_SPECIALS(log2, log2_of(split_normal(x)), log_or_limit(x, finite))
DEFINE_WITH_SPECIALS(log10, log10_of(split_normal(x)), log_or_limit(x, finite))

// log(2^n * (1 + t.HIGH + t.LOW)), where the low part is a few ulp at most.
HELPER float log1p_of(pair t, float n) {
  const float u = 1 + t.HIGH;
  const log_parts parts = split_normal(u);
  // Near zero t is f itself. Elsewhere, what was cut from 1 + t comes back through the derivative.
  const bool is_near_zero = is_zero(parts.n);
  const float f = pick(is_near_zero, t.HIGH, parts.f), lost = pick(is_near_zero, 0, t.HIGH - (u - 1));
  n += parts.n;
  const pair sum = exact_sum(n * PART(0, LN2_PARTS), f);
  return sum.HIGH + (sum.LOW + n * PART(1, LN2_PARTS) + (lost + t.LOW) * reciprocal_estimate(u) + tail_of(f));
}

HELPER float unless_negligible(float x, float result) {
  return pick(!exceeds(x, NEGLIGIBLE) | exceeds(x, FLT_MAX), x, result);
}

COMPONENTWISE float log1p(float x) {
  return nan_if(x < -1, pick(x == -1, -INFINITY, unless_negligible(x, log1p_of((pair)(x, 0), 0))));
}

// Past 2^12, asinh(x) and acosh(x) are log(2 x).
HELPER float log_of_twice_or_log1p(float x, pair t) {
  const bool is_large = exceeds(x, 0x1p12f);
  return log1p_of((pair)(pick(is_large, magnitude(x) - 1, t.HIGH), pick(is_large, 0, t.LOW)), pick(is_large, 1, 0));
}

COMPONENTWISE float asinh(float x) {
  const float a = magnitude(x), rest = total(precise_quotient(a * a, 1 + total(precise_root(a * a + 1))));
  return unless_negligible(x, with_sign_of(log_of_twice_or_log1p(x, exact_sum(a, rest)), x));
}

COMPONENTWISE float acosh(float x) {
  const float t = x - 1;
  const pair root = precise_root(t * t + 2 * t);
  const pair sum = exact_sum(root.HIGH, root.LOW + t);
  return nan_if(!(x >= 1), unless_negligible(x, log_of_twice_or_log1p(x, sum)));
}

COMPONENTWISE float atanh(float x) {
  const float a = magnitude(x);
  const pair ratio = precise_quotient(2 * a, 1 - a);
  const float result = pick(a == 1, INFINITY, log1p_of(exact_sum(ratio.HIGH, ratio.LOW), 0) / 2);
  return nan_if(exceeds(x, 1), unless_negligible(x, with_sign_of(result, x)));
}
