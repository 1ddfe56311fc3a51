// Comparisons, conversions, division and intrinsics. The hardware's arithmetic never gives NaN, but memory may hold
// one.
#include <math.h>
#include <string.h>

#include "src/compiler/targets/vc4/lower/expand.h"

enum { MAX_DEPTH = 4, INFINITE = 0x7f800000, QUIET = 0x00400000, LEAST_NORMAL = 0x00800000 };

static bool is_of_kind(LLVMValueRef value, LLVMTypeKind kind) { return LLVMGetTypeKind(LLVMTypeOf(value)) == kind; }

static LLVMTypeRef float_type(const pcl_job *job) { return LLVMFloatTypeInContext(job->context); }

static bool get_constant(LLVMValueRef value, double *out) {
  LLVMBool is_inexact = false;
  if (LLVMIsAConstantFP(value)) *out = LLVMConstRealGetDouble(value, &is_inexact);
  return LLVMIsAConstantFP(value);
}

static bool may_be_nan(LLVMValueRef value, int depth) {
  double constant = 0;
  if (get_constant(value, &constant)) return isnan(constant);
  const LLVMOpcode op = LLVMGetInstructionOpcode(value);
  const pcl_qpu_primitive primitive = pcl_qpu_primitive_of(value);
  if (LLVMIsUndef(value) || op == LLVMFAdd || op == LLVMFSub || op == LLVMFMul || primitive == PCL_QPU_ITOF)
    return false;
  const bool passes_on = op == LLVMPHI || op == LLVMSelect || op == LLVMFreeze || primitive == PCL_QPU_FMIN ||
                         primitive == PCL_QPU_FMAX || primitive == PCL_QPU_FMAXABS;
  if (!passes_on || !depth) return true;
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
    if (is_of_kind(operand, LLVMFloatTypeKind) && may_be_nan(operand, depth - 1)) return true;
  }
  return false;
}

static LLVMValueRef build_magnitude(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  return pcl_qpu_build_bits(job, PCL_QPU_PRIMITIVE(job, PCL_QPU_FMAXABS, x, y));
}

// Of the two forms, one shares the flags with `qpu_is_above`, and the other with its opposite.
static LLVMValueRef build_is_ordered(pcl_job *job, LLVMValueRef x, LLVMValueRef y, bool is_strict) {
  const bool tests_x = may_be_nan(x, MAX_DEPTH), tests_y = may_be_nan(y, MAX_DEPTH);
  if (!tests_x && !tests_y) return pcl_qpu_truth(job, true);
  return pcl_qpu_build_comparison(job, is_strict ? LLVMIntSLT : LLVMIntSLE,
                                  build_magnitude(job, tests_x ? x : y, tests_y ? y : x), INFINITE + is_strict);
}

static LLVMValueRef build_is_equal(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  LLVMBuilderRef b = job->builder;
  double constant = 0;
  if (get_constant(y, &constant) && !isnan(constant)) {
    return constant == 0 ? LLVMBuildIsNull(b, build_magnitude(job, x, x), "")
                         : LLVMBuildICmp(b, LLVMIntEQ, pcl_qpu_build_bits(job, x), pcl_qpu_build_bits(job, y), "");
  }
  LLVMValueRef differs = LLVMBuildOr(b, PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, x, y),
                                     PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, y, x), "");
  return LLVMBuildAnd(b, LLVMBuildNot(b, differs, ""), build_is_ordered(job, x, y, false), "");
}

static LLVMValueRef compare(pcl_job *job, LLVMRealPredicate predicate, LLVMValueRef x, LLVMValueRef y) {
  LLVMBuilderRef b = job->builder;
  switch (predicate) {
    case LLVMRealPredicateFalse: return pcl_qpu_truth(job, false);
    case LLVMRealORD: return build_is_ordered(job, x, y, true);
    case LLVMRealOEQ: return build_is_equal(job, x, y);
    case LLVMRealONE: return LLVMBuildAnd(b, compare(job, LLVMRealUNE, x, y), build_is_ordered(job, x, y, true), "");
    case LLVMRealOGT:
      return LLVMBuildAnd(b, PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, x, y), build_is_ordered(job, x, y, true), "");
    case LLVMRealOLE:
      return LLVMBuildAnd(b, LLVMBuildNot(b, PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, x, y), ""),
                          build_is_ordered(job, x, y, false), "");
    case LLVMRealOLT: return compare(job, LLVMRealOGT, y, x);
    case LLVMRealOGE: return compare(job, LLVMRealOLE, y, x);
    default: return LLVMBuildNot(b, compare(job, (LLVMRealPredicate)(LLVMRealPredicateTrue - predicate), x, y), "");
  }
}

// The test has a bit for each class, from the signalling NaNs to positive infinity.
static LLVMValueRef classify(pcl_job *job, LLVMValueRef x, uint64_t test) {
  static const struct {
    uint32_t low, high;
    unsigned if_negative, if_positive;
  } classes[] = {
      {INFINITE + 1, INFINITE + QUIET - 1, 0, 0}, {INFINITE + QUIET, INT32_MAX, 1, 1}, {INFINITE, INFINITE, 2, 9},
      {LEAST_NORMAL, INFINITE - 1, 3, 8},         {1, LEAST_NORMAL - 1, 4, 7},         {0, 0, 5, 6}};
  LLVMBuilderRef b = job->builder;
  LLVMValueRef result = pcl_qpu_truth(job, false);
  for (size_t i = 0; i < PCL_COUNT_OF(classes); i++) {
    const bool if_negative = test >> classes[i].if_negative & 1, if_positive = test >> classes[i].if_positive & 1;
    if (!if_negative && !if_positive) continue;
    LLVMValueRef bits = if_negative && if_positive ? build_magnitude(job, x, x) : pcl_qpu_build_bits(job, x);
    bits = LLVMBuildSub(b, bits, pcl_i32(job, classes[i].low | (uint32_t)!if_positive << 31), "");
    result = LLVMBuildOr(b, result,
                         pcl_qpu_build_comparison(job, LLVMIntULT, bits, classes[i].high - classes[i].low + 1), "");
  }
  return result;
}

static LLVMValueRef build_sign_bit(pcl_job *job, LLVMValueRef x) {
  LLVMValueRef bits = pcl_qpu_build_bits(job, x);
  return LLVMBuildAnd(job->builder, bits, pcl_qpu_build_extreme(job, LLVMTypeOf(bits), true, false), "");
}

static LLVMValueRef flip_bits(pcl_job *job, LLVMValueRef x, LLVMValueRef bits) {
  return LLVMBuildBitCast(job->builder, LLVMBuildXor(job->builder, pcl_qpu_build_bits(job, x), bits, ""), LLVMTypeOf(x),
                          "");
}

static LLVMValueRef extreme(pcl_job *job, LLVMValueRef call) {
  const char *name = pcl_callee_name(call);
  const bool prefers_nan = pcl_calls(call, "llvm.minimum") || pcl_calls(call, "llvm.maximum");
  LLVMValueRef operands[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1)};
  LLVMValueRef result =
      PCL_QPU_PRIMITIVE(job, strstr(name, ".min") ? PCL_QPU_FMIN : PCL_QPU_FMAX, operands[0], operands[1]);
  for (int i = 0; i < 2; i++) {
    LLVMValueRef is_number = build_is_ordered(job, operands[i], operands[i], true);
    if (!LLVMIsAConstant(is_number))
      result = LLVMBuildSelect(job->builder, is_number, result, operands[prefers_nan ? i : 1 - i], "");
  }
  return result;
}

// A constant's reciprocal is rounded away from zero, so that a whole quotient does not fall short.
static LLVMValueRef divide(pcl_job *job, LLVMValueRef x, LLVMValueRef y) {
  double divisor = 0;
  if (!get_constant(y, &divisor) || !(fabs(divisor) > 0x1p-126 && fabs(divisor) < 0x1p126))
    return PCL_QPU_ROUTINE(job, "divide_floats", float_type(job), x, y);
  float reciprocal = (float)(1 / divisor);
  if (reciprocal * divisor < 1) reciprocal = nextafterf(reciprocal, 2 * reciprocal);
  return LLVMBuildFMul(job->builder, x, LLVMConstReal(float_type(job), reciprocal), "");
}

static LLVMValueRef to_integer(pcl_job *job, LLVMValueRef x, LLVMTypeRef type, bool is_signed) {
  const unsigned bits = LLVMGetIntTypeWidth(type);
  LLVMValueRef result = NULL;
  if (bits > PCL_QPU_WORD_BITS) {
    result = PCL_QPU_ROUTINE(job, "float_to_long", LLVMInt64TypeInContext(job->context), x);
  } else if (bits == PCL_QPU_WORD_BITS && !is_signed) {
    result = PCL_QPU_ROUTINE(job, "float_to_unsigned", type, x);
  } else {
    result = PCL_QPU_PRIMITIVE(job, PCL_QPU_FTOI, x);
  }
  return LLVMBuildIntCast2(job->builder, result, type, is_signed, "");
}

static LLVMValueRef to_saturated_integer(pcl_job *job, LLVMValueRef x, LLVMTypeRef type, bool is_signed) {
  LLVMBuilderRef b = job->builder;
  const double end = ldexp(1, (int)LLVMGetIntTypeWidth(type) - is_signed);
  LLVMValueRef is_low =
      PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, LLVMConstReal(float_type(job), is_signed ? -end : 0), x);
  LLVMValueRef is_below_end = PCL_QPU_PRIMITIVE(job, PCL_QPU_IS_ABOVE, LLVMConstReal(float_type(job), end), x);
  LLVMValueRef result = LLVMBuildSelect(b, is_low, pcl_qpu_build_extreme(job, type, is_signed, false),
                                        to_integer(job, x, type, is_signed), "");
  result = LLVMBuildSelect(b, is_below_end, result, pcl_qpu_build_extreme(job, type, is_signed, true), "");
  return LLVMBuildSelect(b, build_is_ordered(job, x, x, true), result, LLVMConstNull(type), "");
}

static LLVMValueRef from_integer(pcl_job *job, LLVMValueRef x, bool is_signed) {
  LLVMBuilderRef b = job->builder;
  const unsigned bits = pcl_qpu_active_bits(x);
  is_signed &= bits == LLVMGetIntTypeWidth(LLVMTypeOf(x));
  if (bits > 64) pcl_job_fail(job, "the VideoCore IV cannot convert integers of %u bits", bits);
  if (bits <= PCL_QPU_WORD_BITS) {
    x = LLVMBuildIntCast2(b, x, pcl_qpu_word_type(job), is_signed, "");
    return is_signed || bits < PCL_QPU_WORD_BITS ? PCL_QPU_PRIMITIVE(job, PCL_QPU_ITOF, x)
                                                 : PCL_QPU_ROUTINE(job, "unsigned_to_float", float_type(job), x);
  }
  x = LLVMBuildIntCast2(b, x, LLVMInt64TypeInContext(job->context), is_signed, "");
  LLVMValueRef result = PCL_QPU_ROUTINE(job, "unsigned_long_to_float", float_type(job),
                                        is_signed ? pcl_qpu_build_with_sign(job, x, x) : x);
  return is_signed ? flip_bits(job, result, build_sign_bit(job, pcl_qpu_build_word_at(job, x, PCL_QPU_WORD_BYTES)))
                   : result;
}

// NULL if the intrinsic is not known.
static LLVMValueRef expand_intrinsic(pcl_job *job, LLVMValueRef call, LLVMValueRef x, LLVMValueRef y) {
  static const char *const routines[][2] = {{"llvm.sqrt", "square_root"},
                                            {"llvm.floor", "round_down"},
                                            {"llvm.ceil", "round_up"},
                                            {"llvm.trunc", "round_towards_zero"},
                                            {"llvm.round", "round_half_away"},
                                            {"llvm.rint", "round_half_to_even"},
                                            {"llvm.nearbyint", "round_half_to_even"},
                                            {"llvm.roundeven", "round_half_to_even"}};
  for (size_t i = 0; i < PCL_COUNT_OF(routines); i++) {
    if (pcl_calls(call, routines[i][0])) return PCL_QPU_ROUTINE(job, routines[i][1], float_type(job), x);
  }
  const char *name = pcl_callee_name(call);
  if (pcl_calls(call, "llvm.canonicalize")) return x;
  if (pcl_calls(call, "llvm.fabs")) return PCL_QPU_PRIMITIVE(job, PCL_QPU_FMAXABS, x, x);
  if (pcl_calls(call, "llvm.copysign"))
    return flip_bits(job, PCL_QPU_PRIMITIVE(job, PCL_QPU_FMAXABS, x, x), build_sign_bit(job, y));
  if (pcl_calls(call, "llvm.is.fpclass")) return classify(job, x, LLVMConstIntGetZExtValue(y));
  if (strstr(name, "llvm.fpto"))
    return to_saturated_integer(job, x, LLVMTypeOf(call), pcl_calls(call, "llvm.fptosi.sat"));
  return strstr(name, "llvm.min") || strstr(name, "llvm.max") ? extreme(job, call) : NULL;
}

static LLVMValueRef as_float(pcl_job *job, LLVMValueRef value) {
  if (is_of_kind(value, LLVMDoubleTypeKind)) pcl_job_fail(job, "the VideoCore IV cannot compute with 'double'");
  if (!is_of_kind(value, LLVMHalfTypeKind)) return value;
  return PCL_QPU_ROUTINE(job, "half_to_float", float_type(job), pcl_qpu_build_word_at(job, value, 0));
}

// Halves are widened, since LLVM narrows what it can to them.
static LLVMValueRef compute_in_floats(pcl_job *job, LLVMValueRef inst) {
  const LLVMOpcode op = pcl_opcode(inst);
  LLVMValueRef x = as_float(job, LLVMGetOperand(inst, 0));
  LLVMValueRef y = LLVMGetNumOperands(inst) > 1 ? as_float(job, LLVMGetOperand(inst, 1)) : NULL;
  switch (op) {
    case LLVMFCmp: return compare(job, LLVMGetFCmpPredicate(inst), x, y);
    case LLVMFNeg: return flip_bits(job, x, pcl_i32(job, INT32_MIN));
    case LLVMFDiv: return divide(job, x, y);
    case LLVMFPExt:
    case LLVMFPTrunc: return x;
    case LLVMFPToSI:
    case LLVMFPToUI: return to_integer(job, x, LLVMTypeOf(inst), op == LLVMFPToSI);
    case LLVMSIToFP:
    case LLVMUIToFP: return from_integer(job, x, op == LLVMSIToFP || LLVMGetNNeg(inst));
    case LLVMCall: return expand_intrinsic(job, inst, x, y);
    default: return is_of_kind(inst, LLVMFloatTypeKind) ? NULL : LLVMBuildBinOp(job->builder, op, x, y, "");
  }
}

static bool is_floating(LLVMValueRef value) {
  return is_of_kind(value, LLVMFloatTypeKind) || is_of_kind(value, LLVMHalfTypeKind) ||
         is_of_kind(value, LLVMDoubleTypeKind);
}

LLVMValueRef pcl_qpu_expand_floats(pcl_job *job, LLVMValueRef inst) {
  const bool computes = LLVMIsABinaryOperator(inst) || LLVMIsAUnaryOperator(inst) || LLVMIsAFCmpInst(inst) ||
                        LLVMIsAIntrinsicInst(inst) || (LLVMIsACastInst(inst) && !LLVMIsABitCastInst(inst));
  if (!computes || !(is_floating(inst) || is_floating(LLVMGetOperand(inst, 0)))) return NULL;
  if (is_of_kind(inst, LLVMDoubleTypeKind)) return as_float(job, inst);
  LLVMValueRef result = compute_in_floats(job, inst);
  if (!result || !is_of_kind(inst, LLVMHalfTypeKind)) return result;
  result = PCL_QPU_ROUTINE(job, "float_to_half", pcl_qpu_word_type(job), result);
  return LLVMBuildBitCast(job->builder, LLVMBuildTrunc(job->builder, result, LLVMInt16TypeInContext(job->context), ""),
                          LLVMTypeOf(inst), "");
}
