#include "src/compiler/passes/same_bits.h"

#include <math.h>

#include "src/compiler/passes/canonical_nans.h"
#include "src/compiler/passes/target_operations.h"

// As convert_T_sat. A bound that a half cannot hold becomes infinity, which serves as well.
static LLVMValueRef build_saturation(pcl_job *job, LLVMValueRef cast) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef x = LLVMGetOperand(cast, 0);
  LLVMTypeRef type = LLVMTypeOf(cast), real = LLVMTypeOf(x);
  const bool is_signed = pcl_opcode(cast) == LLVMFPToSI;
  const double bound = ldexp(1, (int)LLVMGetIntTypeWidth(pcl_element_type(type)) - is_signed);
  LLVMValueRef most = LLVMBuildLShr(b, LLVMConstAllOnes(type), pcl_integer(type, is_signed), "");
  LLVMValueRef result = LLVMBuildCast(b, pcl_opcode(cast), x, type, "");
  result = LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOGE, x, LLVMConstReal(real, bound), ""), most, result, "");
  LLVMValueRef is_too_low = LLVMBuildFCmp(b, LLVMRealOLE, x, LLVMConstReal(real, is_signed ? -bound : 0), "");
  result = LLVMBuildSelect(b, is_too_low, LLVMBuildNot(b, most, ""), result, "");
  return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealUNO, x, x, ""), LLVMConstNull(type), result, "");
}

static void saturate_conversions(pcl_job *job, LLVMValueRef function) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    if (!LLVMIsAFPToSIInst(inst) && !LLVMIsAFPToUIInst(inst)) continue;
    LLVMPositionBuilderBefore(job->builder, inst);
    pcl_replace_instruction(inst, build_saturation(job, inst));
  }
}

void pcl_adopt_same_bits(pcl_unit *unit, LLVMValueRef kernel) {
  static const char name[] = PCL_SAME_BITS_ATTRIBUTE;
  const bool is_cpu = !unit->target->has_word_lanes && !unit->target->has_threads;
  unit->has_same_bits =
      is_cpu && LLVMGetStringAttributeAtIndex(kernel, LLVMAttributeFunctionIndex, name, sizeof name - 1);
  if (!unit->has_same_bits) return;
  pcl_target *plain = PCL_NEW(unit->job, pcl_target, 1);
  *plain = *unit->target;
  plain->has_fma = plain->flushes_denormals = plain->has_maths_operations = false;
  unit->target = plain;
  PCL_EACH(function, pcl_functions_of(unit->job, unit->module)) saturate_conversions(unit->job, function);
}

// The one estimate that every CPU has.
static LLVMValueRef build_exact_rsqrt(pcl_job *job, LLVMValueRef x) {
  LLVMTypeRef type = LLVMTypeOf(x);
  return LLVMBuildFDiv(job->builder, LLVMConstReal(type, 1), pcl_build_intrinsic(job, "llvm.sqrt", &type, 1, &x, 1),
                       "");
}

static LLVMTypeRef type_of_bits(const pcl_unit *unit, LLVMTypeRef real) {
  const unsigned width = (unsigned)LLVMSizeOfTypeInBits(unit->layout, pcl_element_type(real));
  LLVMTypeRef integer = LLVMIntTypeInContext(unit->job->context, width);
  return pcl_is_vector(real) ? LLVMVectorType(integer, LLVMGetVectorSize(real)) : integer;
}

// Of two zeros, the negative one is the lesser.
static LLVMValueRef build_extreme(const pcl_unit *unit, LLVMValueRef call, bool is_minimum) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef x = LLVMGetOperand(call, 0), y = LLVMGetOperand(call, 1);
  LLVMTypeRef bits = type_of_bits(unit, LLVMTypeOf(call));
  LLVMValueRef merged = LLVMBuildBinOp(b, is_minimum ? LLVMOr : LLVMAnd, LLVMBuildBitCast(b, x, bits, ""),
                                       LLVMBuildBitCast(b, y, bits, ""), "");
  LLVMValueRef result =
      LLVMBuildSelect(b, LLVMBuildFCmp(b, is_minimum ? LLVMRealOLT : LLVMRealOGT, x, y, ""), x, y, "");
  result = LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealUNO, y, y, ""), x, result, "");
  return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOEQ, x, y, ""), LLVMBuildBitCast(b, merged, LLVMTypeOf(call), ""),
                         result, "");
}

static void settle_function(const pcl_unit *unit, LLVMValueRef function) {
  pcl_job *job = unit->job;
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    if (pcl_is_target_operation(inst)) pcl_replace_instruction(inst, build_exact_rsqrt(job, LLVMGetOperand(inst, 0)));
  }
  // To this, a minimum is arithmetic as long as it has not turned into selections.
  pcl_make_nans_canonical(job, function);
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    if (pcl_calls(inst, "llvm.minnum") || pcl_calls(inst, "llvm.maxnum"))
      pcl_replace_instruction(inst, build_extreme(unit, inst, pcl_calls(inst, "llvm.minnum")));
  }
}

void pcl_settle_open_results(pcl_unit *unit) {
  if (!unit->has_same_bits) return;
  PCL_EACH(function, pcl_functions_of(unit->job, unit->module)) settle_function(unit, function);
}
