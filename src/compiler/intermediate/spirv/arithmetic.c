// Arithmetic, bits, comparisons and logic.
#include "src/compiler/intermediate/portable.h"
#include "src/compiler/intermediate/spirv/reader.h"

static LLVMValueRef with_wrap_flags(const pcl_spv_step *s, LLVMValueRef value) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(value);
  if (op != LLVMAdd && op != LLVMSub && op != LLVMMul && op != LLVMShl) return value;
  LLVMSetNSW(value, pcl_spv_has(s->result, PCL_SPV_NO_SIGNED_WRAP));
  LLVMSetNUW(value, pcl_spv_has(s->result, PCL_SPV_NO_UNSIGNED_WRAP));
  return value;
}

static LLVMValueRef read_binary(pcl_spv_reader *r, const pcl_spv_step *s) {
  return with_wrap_flags(s, LLVMBuildBinOp(r->b, (LLVMOpcode)s->code, s->operands[0], s->operands[1], ""));
}

static LLVMValueRef read_unary(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (r->inst->op == SpvOpSNegate) return with_wrap_flags(s, LLVMBuildNeg(r->b, s->operands[0], ""));
  return r->inst->op == SpvOpFNegate ? LLVMBuildFNeg(r->b, s->operands[0], "") : LLVMBuildNot(r->b, s->operands[0], "");
}

static LLVMValueRef read_shift(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef count = pcl_build_shift_count(r->job, pcl_spv_resize(r, s->operands[1], s->type));
  return with_wrap_flags(s, LLVMBuildBinOp(r->b, (LLVMOpcode)s->code, s->operands[0], count, ""));
}

static LLVMValueRef build_is_negative(const pcl_spv_reader *r, LLVMValueRef x) {
  return LLVMBuildICmp(r->b, LLVMIntSLT, x, LLVMConstNull(LLVMTypeOf(x)), "");
}

static LLVMValueRef read_signed_modulus(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef divisor = s->operands[1], rest = LLVMBuildSRem(r->b, s->operands[0], divisor, "");
  LLVMValueRef has_other_sign = LLVMBuildAnd(r->b, build_is_negative(r, LLVMBuildXor(r->b, rest, divisor, "")),
                                             LLVMBuildIsNotNull(r->b, rest, ""), "");
  return LLVMBuildSelect(r->b, has_other_sign, LLVMBuildAdd(r->b, rest, divisor, ""), rest, "");
}

// The conformance tests define OpFMod as OpFRem with the divisor's sign.
static LLVMValueRef read_remainder(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0], y = s->operands[1];
  LLVMValueRef rest = LLVMIsAConstant(x) && LLVMIsAConstant(y)
                          ? LLVMBuildFRem(r->b, x, y, "")
                          : PCL_SPV_CALL(r, "fmod", s->type, {.value = x}, {.value = y});
  if (r->inst->op == SpvOpFRem) return rest;
  LLVMValueRef zero = LLVMConstNull(s->type);
  if (!LLVMIsAConstant(rest)) return pcl_build_binary_intrinsic(r->job, "llvm.copysign", rest, y);
  LLVMValueRef differs = LLVMBuildXor(r->b, LLVMBuildFCmp(r->b, LLVMRealOLT, rest, zero, ""),
                                      LLVMBuildFCmp(r->b, LLVMRealOLT, y, zero, ""), "");
  return LLVMBuildSelect(r->b, differs, LLVMBuildFNeg(r->b, rest, ""), rest, "");
}

static LLVMValueRef read_scaling(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef factors = LLVMGetPoison(s->type);
  for (unsigned i = 0; i < pcl_spv_length(s->type); i++)
    factors = pcl_spv_with_component(r, factors, i, s->operands[1]);
  return LLVMBuildFMul(r->b, s->operands[0], factors, "");
}

// Combines the components of a vector, first to last.
static LLVMValueRef build_total(const pcl_spv_reader *r, LLVMOpcode op, LLVMValueRef vector) {
  LLVMValueRef total = pcl_spv_component(r, vector, 0);
  for (unsigned i = 1; i < pcl_spv_length(LLVMTypeOf(vector)); i++)
    total = LLVMBuildBinOp(r->b, op, total, pcl_spv_component(r, vector, i), "");
  return total;
}

static LLVMValueRef read_dot(pcl_spv_reader *r, const pcl_spv_step *s) {
  enum { LONGEST_BUILTIN = 4 };
  if (pcl_element_type(LLVMTypeOf(s->operands[0])) != s->type) pcl_spv_fail(r, "its result has the wrong type");
  if (pcl_spv_length(LLVMTypeOf(s->operands[0])) <= LONGEST_BUILTIN)
    return PCL_SPV_CALL(r, "dot", s->type, {.value = s->operands[0]}, {.value = s->operands[1]});
  return build_total(r, LLVMFAdd, LLVMBuildFMul(r->b, s->operands[0], s->operands[1], ""));
}

// Clang passes the integers of OpenCL C's `any` and `all`, whose top bits count. A boolean's only bit is its top one.
static LLVMValueRef read_any_or_all(pcl_spv_reader *r, const pcl_spv_step *s) {
  return build_total(r, (LLVMOpcode)s->code, build_is_negative(r, pcl_spv_typed_value(r, 0, 'i', NULL)));
}

enum { FIRST_SIGNED = 1, SECOND_SIGNED = 2, SATURATES = 4 };

// A scalar is four packed bytes.
static LLVMValueRef build_dot_factor(const pcl_spv_reader *r, LLVMValueRef x, LLVMTypeRef element, bool is_signed) {
  if (LLVMTypeOf(x) == r->i32)
    x = LLVMBuildBitCast(r->b, x, LLVMVectorType(LLVMInt8TypeInContext(r->job->context), 4), "");
  if (!pcl_is_integer(pcl_element_type(LLVMTypeOf(x)))) pcl_spv_fail(r, "its operands are not integers");
  return LLVMBuildIntCast2(r->b, x, pcl_spv_shaped_like(element, LLVMTypeOf(x)), is_signed, "");
}

static LLVMValueRef read_integer_dot(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = build_dot_factor(r, s->operands[0], s->type, s->code & FIRST_SIGNED);
  LLVMValueRef y = build_dot_factor(r, s->operands[1], s->type, s->code & SECOND_SIGNED);
  LLVMValueRef sum = build_total(r, LLVMAdd, LLVMBuildMul(r->b, x, y, ""));
  if (!(s->code & SATURATES)) return sum;
  return pcl_build_binary_intrinsic(r->job, s->code & FIRST_SIGNED ? "llvm.sadd.sat" : "llvm.uadd.sat", sum,
                                    s->operands[2]);
}

// The low half of the exact result, and the carry, the borrow or the high half.
static LLVMValueRef read_extended(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0], y = s->operands[1];
  LLVMTypeRef type = LLVMTypeOf(x);
  if (!pcl_is_integer(pcl_element_type(type))) pcl_spv_fail(r, "its operands are not integers");
  LLVMValueRef low = LLVMBuildBinOp(r->b, (LLVMOpcode)s->code, x, y, "");
  const bool is_signed = r->inst->op == SpvOpSMulExtended;
  LLVMValueRef high =
      s->code == LLVMMul
          ? PCL_SPV_CALL(r, "mul_hi", type, {.value = x, .is_signed = is_signed}, {.value = y, .is_signed = is_signed})
          : LLVMBuildZExt(r->b, LLVMBuildICmp(r->b, LLVMIntULT, s->code == LLVMAdd ? low : x, y, ""), type, "");
  LLVMValueRef pair = LLVMGetPoison(LLVMStructTypeInContext(r->job->context, (LLVMTypeRef[]){type, type}, 2, false));
  return LLVMBuildInsertValue(r->b, LLVMBuildInsertValue(r->b, pair, low, 0, ""), high, 1, "");
}

static LLVMValueRef read_bit_field(pcl_spv_reader *r, const pcl_spv_step *s) {
  const unsigned data_count = r->inst->op == SpvOpBitFieldInsert ? 2 : 1;
  pcl_builtin_argument arguments[4] = {0};
  for (unsigned i = 0; i < data_count + 2; i++)
    arguments[i].value = i < data_count ? s->operands[i] : pcl_spv_resize(r, s->operands[i], r->i32);
  const char *name = data_count == 2 ? "bitfield_insert"
                     : s->code       ? "bitfield_extract_signed"
                                     : "bitfield_extract_unsigned";
  return pcl_spv_call(r, name, s->type, arguments, data_count + 2);
}

static LLVMValueRef read_bit_operation(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0];
  const char *name = r->inst->op == SpvOpBitCount ? "llvm.ctpop" : "llvm.bitreverse";
  return pcl_spv_resize(r, pcl_build_intrinsic(r->job, name, (LLVMTypeRef[]){LLVMTypeOf(x)}, 1, &x, 1), s->type);
}

static LLVMValueRef read_integer_comparison(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMBuildICmp(r->b, (LLVMIntPredicate)s->code, s->operands[0], s->operands[1], "");
}

static LLVMValueRef read_real_comparison(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMBuildFCmp(r->b, (LLVMRealPredicate)s->code, s->operands[0], s->operands[s->operands[1] != NULL], "");
}

static LLVMValueRef read_classification(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef x = s->operands[0];
  LLVMTypeRef type = LLVMTypeOf(x);
  const unsigned bits = (unsigned)LLVMSizeOfTypeInBits(r->layout, pcl_element_type(type));
  if (r->inst->op == SpvOpSignBitSet) {
    LLVMTypeRef integers = pcl_spv_shaped_like(LLVMIntTypeInContext(r->job->context, bits), type);
    return build_is_negative(r, LLVMBuildBitCast(r->b, x, integers, ""));
  }
  LLVMValueRef magnitude = pcl_build_intrinsic(r->job, "llvm.fabs", &type, 1, &x, 1);
  LLVMValueRef test =
      LLVMBuildFCmp(r->b, (LLVMRealPredicate)s->code, magnitude, LLVMConstReal(type, __builtin_inf()), "");
  if (r->inst->op != SpvOpIsNormal) return test;
  LLVMValueRef smallest = LLVMConstReal(type, bits == 16 ? 0x1p-14 : bits == 32 ? 0x1p-126 : 0x1p-1022);
  return LLVMBuildAnd(r->b, test, LLVMBuildFCmp(r->b, LLVMRealOGE, magnitude, smallest, ""), "");
}

static LLVMValueRef read_selection(pcl_spv_reader *r, const pcl_spv_step *s) {
  const bool is_scalar = !pcl_is_vector(LLVMTypeOf(s->operands[0]));
  return LLVMBuildSelect(r->b, pcl_spv_typed_value(r, 0, is_scalar ? 'B' : 'b', s->type), s->operands[1],
                         s->operands[2], "");
}

const pcl_spv_rule pcl_spv_arithmetic_rules[] = {
    {SpvOpSNegate, "i=", read_unary, 0},
    {SpvOpIAdd, "i==", read_binary, LLVMAdd},
    {SpvOpISub, "i==", read_binary, LLVMSub},
    {SpvOpIMul, "i==", read_binary, LLVMMul},
    {SpvOpUDiv, "i==", read_binary, LLVMUDiv},
    {SpvOpSDiv, "i==", read_binary, LLVMSDiv},
    {SpvOpUMod, "i==", read_binary, LLVMURem},
    {SpvOpSRem, "i==", read_binary, LLVMSRem},
    {SpvOpSMod, "i==", read_signed_modulus, 0},
    {SpvOpIAddCarry, "*n^", read_extended, LLVMAdd},
    {SpvOpISubBorrow, "*n^", read_extended, LLVMSub},
    {SpvOpUMulExtended, "*n^", read_extended, LLVMMul},
    {SpvOpSMulExtended, "*n^", read_extended, LLVMMul},
    {SpvOpUDot, "In^", read_integer_dot, 0},
    {SpvOpSDot, "In^", read_integer_dot, FIRST_SIGNED | SECOND_SIGNED},
    {SpvOpSUDot, "In^", read_integer_dot, FIRST_SIGNED},
    {SpvOpUDotAccSat, "In^=", read_integer_dot, SATURATES},
    {SpvOpSDotAccSat, "In^=", read_integer_dot, SATURATES | FIRST_SIGNED | SECOND_SIGNED},
    {SpvOpSUDotAccSat, "In^=", read_integer_dot, SATURATES | FIRST_SIGNED},

    {SpvOpFNegate, "f=", read_unary, 0},
    {SpvOpFAdd, "f==", read_binary, LLVMFAdd},
    {SpvOpFSub, "f==", read_binary, LLVMFSub},
    {SpvOpFMul, "f==", read_binary, LLVMFMul},
    {SpvOpFDiv, "f==", read_binary, LLVMFDiv},
    {SpvOpFRem, "f==", read_remainder, 0},
    {SpvOpFMod, "f==", read_remainder, 0},
    {SpvOpVectorTimesScalar, "f=n", read_scaling, 0},
    {SpvOpDot, "fn^", read_dot, 0},

    {SpvOpNot, "i=", read_unary, 0},
    {SpvOpBitwiseAnd, "i==", read_binary, LLVMAnd},
    {SpvOpBitwiseOr, "i==", read_binary, LLVMOr},
    {SpvOpBitwiseXor, "i==", read_binary, LLVMXor},
    {SpvOpShiftLeftLogical, "i=i", read_shift, LLVMShl},
    {SpvOpShiftRightLogical, "i=i", read_shift, LLVMLShr},
    {SpvOpShiftRightArithmetic, "i=i", read_shift, LLVMAShr},
    {SpvOpBitFieldInsert, "i==II", read_bit_field, false},
    {SpvOpBitFieldSExtract, "i=II", read_bit_field, true},
    {SpvOpBitFieldUExtract, "i=II", read_bit_field, false},
    {SpvOpBitReverse, "i=", read_bit_operation, 0},
    {SpvOpBitCount, "ii", read_bit_operation, 0},

    {SpvOpLogicalNot, "b=", read_unary, 0},
    {SpvOpLogicalAnd, "b==", read_binary, LLVMAnd},
    {SpvOpLogicalOr, "b==", read_binary, LLVMOr},
    {SpvOpLogicalEqual, "b==", read_integer_comparison, LLVMIntEQ},
    {SpvOpLogicalNotEqual, "b==", read_binary, LLVMXor},
    {SpvOpAny, "B", read_any_or_all, LLVMOr},
    {SpvOpAll, "B", read_any_or_all, LLVMAnd},
    {SpvOpSelect, "*n==", read_selection, 0},

    {SpvOpPtrEqual, "Bp^", read_integer_comparison, LLVMIntEQ},
    {SpvOpPtrNotEqual, "Bp^", read_integer_comparison, LLVMIntNE},
    {SpvOpIEqual, "bi^", read_integer_comparison, LLVMIntEQ},
    {SpvOpINotEqual, "bi^", read_integer_comparison, LLVMIntNE},
    {SpvOpULessThan, "bi^", read_integer_comparison, LLVMIntULT},
    {SpvOpSLessThan, "bi^", read_integer_comparison, LLVMIntSLT},
    {SpvOpULessThanEqual, "bi^", read_integer_comparison, LLVMIntULE},
    {SpvOpSLessThanEqual, "bi^", read_integer_comparison, LLVMIntSLE},
    {SpvOpUGreaterThan, "bi^", read_integer_comparison, LLVMIntUGT},
    {SpvOpSGreaterThan, "bi^", read_integer_comparison, LLVMIntSGT},
    {SpvOpUGreaterThanEqual, "bi^", read_integer_comparison, LLVMIntUGE},
    {SpvOpSGreaterThanEqual, "bi^", read_integer_comparison, LLVMIntSGE},

    {SpvOpFOrdEqual, "bf^", read_real_comparison, LLVMRealOEQ},
    {SpvOpFUnordEqual, "bf^", read_real_comparison, LLVMRealUEQ},
    {SpvOpFOrdNotEqual, "bf^", read_real_comparison, LLVMRealONE},
    {SpvOpFUnordNotEqual, "bf^", read_real_comparison, LLVMRealUNE},
    {SpvOpFOrdLessThan, "bf^", read_real_comparison, LLVMRealOLT},
    {SpvOpFUnordLessThan, "bf^", read_real_comparison, LLVMRealULT},
    {SpvOpFOrdLessThanEqual, "bf^", read_real_comparison, LLVMRealOLE},
    {SpvOpFUnordLessThanEqual, "bf^", read_real_comparison, LLVMRealULE},
    {SpvOpFOrdGreaterThan, "bf^", read_real_comparison, LLVMRealOGT},
    {SpvOpFUnordGreaterThan, "bf^", read_real_comparison, LLVMRealUGT},
    {SpvOpFOrdGreaterThanEqual, "bf^", read_real_comparison, LLVMRealOGE},
    {SpvOpFUnordGreaterThanEqual, "bf^", read_real_comparison, LLVMRealUGE},
    {SpvOpLessOrGreater, "bf^", read_real_comparison, LLVMRealONE},
    {SpvOpOrdered, "bf^", read_real_comparison, LLVMRealORD},
    {SpvOpUnordered, "bf^", read_real_comparison, LLVMRealUNO},
    {SpvOpIsNan, "bf", read_real_comparison, LLVMRealUNO},
    {SpvOpIsInf, "bf", read_classification, LLVMRealOEQ},
    {SpvOpIsFinite, "bf", read_classification, LLVMRealOLT},
    {SpvOpIsNormal, "bf", read_classification, LLVMRealOLT},
    {SpvOpSignBitSet, "bf", read_classification, 0},
    {0},
};
