// x86 has no vector division of integers, so those go through doubles.
#include "src/compiler/passes/passes.h"
#include "src/compiler/vectorize/widen.h"

static bool is_signed(LLVMOpcode op) { return op == LLVMSDiv || op == LLVMSRem; }

static bool wants_quotient(LLVMOpcode op) { return op == LLVMSDiv || op == LLVMUDiv; }

static LLVMValueRef in_lanes(pcl_widener *w, LLVMValueRef value) {
  return pcl_is_vector(LLVMTypeOf(value)) ? value : pcl_splat(w, value);
}

// Of a scalar or a register.
static LLVMValueRef to_double(pcl_widener *w, LLVMOpcode conversion, LLVMValueRef value) {
  LLVMTypeRef real = LLVMDoubleTypeInContext(w->job->context);
  return LLVMBuildCast(w->b, conversion, value, pcl_is_vector(LLVMTypeOf(value)) ? pcl_wide_type(w, real) : real, "");
}

static LLVMValueRef build_reciprocal(pcl_widener *w, double numerator, LLVMValueRef y) {
  return in_lanes(w, LLVMBuildFDiv(w->b, LLVMConstReal(LLVMTypeOf(y), numerator), y, ""));
}

// A double holds a 32-bit quotient exactly enough. Moved half a unit away from zero, the dividend also tolerates the
// rounding of a reciprocal.
static LLVMValueRef divide_words(pcl_widener *w, LLVMOpcode op, LLVMValueRef x, LLVMValueRef y) {
  LLVMBuilderRef b = w->b;
  LLVMValueRef dividend = to_double(w, is_signed(op) ? LLVMSIToFP : LLVMUIToFP, x);
  LLVMValueRef divisor = to_double(w, is_signed(op) ? LLVMSIToFP : LLVMUIToFP, y);
  LLVMValueRef quotient = NULL;
  if (pcl_is_vector(LLVMTypeOf(y))) {
    quotient = LLVMBuildFDiv(b, dividend, divisor, "");
  } else {
    LLVMValueRef half = LLVMConstReal(LLVMTypeOf(dividend), 0.5);
    if (is_signed(op)) half = pcl_build_binary_intrinsic(w->job, "llvm.copysign", half, dividend);
    quotient = LLVMBuildFMul(b, LLVMBuildFAdd(b, dividend, half, ""), build_reciprocal(w, 1, divisor), "");
  }
  quotient =
      LLVMBuildFreeze(b, LLVMBuildCast(b, is_signed(op) ? LLVMFPToSI : LLVMFPToUI, quotient, LLVMTypeOf(x), ""), "");
  return wants_quotient(op) ? quotient : LLVMBuildSub(b, x, LLVMBuildMul(b, quotient, in_lanes(w, y), ""), "");
}

// Four roundings cannot undo the 2^-50 that the reciprocal is short by, so no estimate is too large. The first leaves
// less than 2^15 times the divisor, and the second less than twice.
static LLVMValueRef divide_unsigned_longs(pcl_widener *w, bool gives_quotient, LLVMValueRef x, LLVMValueRef y) {
  LLVMBuilderRef b = w->b;
  LLVMValueRef reciprocal = build_reciprocal(w, 1 - 0x1p-50, to_double(w, LLVMUIToFP, y));
  LLVMValueRef quotient = LLVMConstNull(LLVMTypeOf(x));
  y = in_lanes(w, y);
  for (int i = 0; i < 2; i++) {
    LLVMValueRef part = LLVMBuildFMul(b, to_double(w, LLVMUIToFP, x), reciprocal, "");
    part = LLVMBuildFreeze(b, LLVMBuildFPToUI(b, part, LLVMTypeOf(x), ""), "");
    quotient = LLVMBuildAdd(b, quotient, part, "");
    x = LLVMBuildSub(b, x, LLVMBuildMul(b, part, y, ""), "");
  }
  if (!gives_quotient) return pcl_build_binary_intrinsic(w->job, "llvm.umin", x, LLVMBuildSub(b, x, y, ""));
  return LLVMBuildAdd(b, quotient, LLVMBuildZExt(b, LLVMBuildICmp(b, LLVMIntUGE, x, y, ""), LLVMTypeOf(x), ""), "");
}

// `value`, negated where `sign` is negative.
static LLVMValueRef with_sign(pcl_widener *w, LLVMValueRef value, LLVMValueRef sign) {
  LLVMValueRef is_negative = LLVMBuildICmp(w->b, LLVMIntSLT, sign, LLVMConstNull(LLVMTypeOf(sign)), "");
  return LLVMBuildSelect(w->b, is_negative, LLVMBuildNeg(w->b, value, ""), value, "");
}

static LLVMValueRef divide_longs(pcl_widener *w, LLVMOpcode op, LLVMValueRef x, LLVMValueRef y) {
  if (!is_signed(op)) return divide_unsigned_longs(w, wants_quotient(op), x, y);
  LLVMValueRef result = divide_unsigned_longs(w, wants_quotient(op), with_sign(w, x, x), with_sign(w, y, y));
  return with_sign(w, result, wants_quotient(op) ? LLVMBuildXor(w->b, x, in_lanes(w, y), "") : x);
}

// The optimiser may have dropped a guard because of a branch that idle lanes did not take.
LLVMValueRef pcl_build_division(pcl_widener *w, LLVMValueRef inst, LLVMValueRef x, LLVMValueRef y, bool is_wide) {
  const LLVMOpcode op = pcl_opcode(inst);
  int64_t constant = 0;
  const bool is_constant = pcl_get_constant(y, &constant) && constant != 0 && constant != -1;
  if (is_wide && w->unit->target->has_word_lanes) {
    y = in_lanes(w, y);
  } else if (is_wide) {
    const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(inst));
    const bool is_shift = is_constant && __builtin_popcountll((uint64_t)constant) == 1;
    if (bits <= 32 && !is_constant) return divide_words(w, op, x, y);
    if (bits == 64 && !is_shift && w->unit->target->converts_longs) return divide_longs(w, op, x, y);
    y = in_lanes(w, y);
  }
  return is_constant ? LLVMBuildBinOp(w->b, op, x, y, "") : pcl_build_safe_division(w->job, op, x, y);
}
