// What the card has an instruction for. T is float.
#include "src/compiler/builtins/library/math/exponential.h"

#define INSTRUCTION(name) __asm__("pcl.ptx." name ".f32") __attribute__((const))

// Those that flush denormals are a single instruction, and the others scale around it.
float flushing_exp2(float x) INSTRUCTION("ex2.approx.ftz");
float flushing_log2(float x) INSTRUCTION("lg2.approx.ftz");
float flushing_rsqrt(float x) INSTRUCTION("rsqrt.approx.ftz");
float flushing_sqrt(float x) INSTRUCTION("sqrt.approx.ftz");
float flushing_reciprocal(float x) INSTRUCTION("rcp.approx.ftz");
float flushing_sin(float x) INSTRUCTION("sin.approx.ftz");
float flushing_cos(float x) INSTRUCTION("cos.approx.ftz");
float any_exp2(float x) INSTRUCTION("ex2.approx");
float any_rsqrt(float x) INSTRUCTION("rsqrt.approx");

// Within 2 ulp. The scaling keeps the reciprocal normal, and all but two products depend on the divisor alone.
BUILTIN float __pcl_divide(float x, float y) {
  const float scale = pick(magnitude(y) > 0x1p126f, 0.25f, pick(magnitude(y) < FLT_MIN, 0x1p24f, 1));
  return x * scale * flushing_reciprocal(y * scale);
}

// The PTX manual puts both instructions within 2 ulp.
COMPONENTWISE float rsqrt(float x) { return any_rsqrt(x); }
COMPONENTWISE float exp2(float x) { return any_exp2(x); }

COMPONENTWISE float exp(float x) {
  x = within(x, EXP_LOWEST, EXP_HIGHEST);
  const float rounded = round_exponent(x, M_LOG2E_F);
  const float fraction = fused(x, (float)(M_LOG2E - M_LOG2E_F), fused(x, M_LOG2E_F, EXP_ROUNDER - rounded));
  return scale_by_exponent(flushing_exp2(fraction), rounded);
}

// These give zero for NaN, as OpenCL C's do.
uint nearest_byte(float x) INSTRUCTION("cvt.rni.sat.u8");
uint truncated_byte(float x) INSTRUCTION("cvt.rzi.sat.u8");

COMPONENTWISE uchar convert_uchar_sat_rte(float x) { return nearest_byte(x); }
COMPONENTWISE uchar convert_uchar_sat(float x) { return truncated_byte(x); }

COMPONENTWISE float native_exp2(float x) { return flushing_exp2(x); }
COMPONENTWISE float native_exp(float x) { return flushing_exp2(x * M_LOG2E_F); }
COMPONENTWISE float native_exp10(float x) { return flushing_exp2(x * (float)(M_LN10 / M_LN2)); }
COMPONENTWISE float native_log2(float x) { return flushing_log2(x); }
COMPONENTWISE float native_log(float x) { return flushing_log2(x) * M_LN2_F; }
COMPONENTWISE float native_log10(float x) { return flushing_log2(x) * (float)(M_LN2 / M_LN10); }
COMPONENTWISE float native_powr(float x, float y) { return flushing_exp2(y * flushing_log2(x)); }
COMPONENTWISE float native_sin(float x) { return flushing_sin(x); }
COMPONENTWISE float native_cos(float x) { return flushing_cos(x); }
COMPONENTWISE float native_tan(float x) { return flushing_sin(x) * flushing_reciprocal(flushing_cos(x)); }
COMPONENTWISE float native_rsqrt(float x) { return flushing_rsqrt(x); }
COMPONENTWISE float native_sqrt(float x) { return flushing_sqrt(x); }
COMPONENTWISE float native_recip(float x) { return flushing_reciprocal(x); }
COMPONENTWISE float native_divide(float x, float y) { return x * flushing_reciprocal(y); }

COMPONENTWISE float __pcl_relaxed_exp(float x) { return native_exp(x); }
COMPONENTWISE float __pcl_relaxed_exp10(float x) { return native_exp10(x); }
COMPONENTWISE float __pcl_relaxed_log(float x) { return native_log(x); }
COMPONENTWISE float __pcl_relaxed_log2(float x) { return native_log2(x); }
COMPONENTWISE float __pcl_relaxed_sin(float x) { return native_sin(x); }
COMPONENTWISE float __pcl_relaxed_cos(float x) { return native_cos(x); }
