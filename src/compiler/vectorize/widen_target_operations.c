#include "src/compiler/vectorize/widen_target_operations.h"

#include "src/compiler/vectorize/shuffles.h"

// Half of the target's, where the first operand or the result has 64 bits.
static int lanes_of(const pcl_unit *unit, LLVMValueRef call) {
  const uint64_t bits = pcl_max(LLVMSizeOfTypeInBits(unit->layout, LLVMTypeOf(call)),
                                LLVMSizeOfTypeInBits(unit->layout, LLVMTypeOf(LLVMGetOperand(call, 0))));
  return unit->target->lanes >> (bits > 32);
}

static LLVMValueRef as_vector(pcl_job *job, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return pcl_is_vector(type) ? value : LLVMBuildBitCast(job->builder, value, LLVMVectorType(type, 1), "");
}

// The target takes the call as it is, with registers or scalars.
static LLVMValueRef build_plain_call(const pcl_unit *unit, LLVMValueRef call, const LLVMValueRef *operands) {
  LLVMTypeRef type = LLVMTypeOf(operands[0]);
  LLVMValueRef function = LLVMAddFunction(unit->module, pcl_callee_name(call), LLVMFunctionType(type, &type, 1, false));
  return pcl_build_call(unit->job, function, (LLVMValueRef[]){operands[0]}, 1);
}

LLVMValueRef pcl_widen_target_operation(const pcl_unit *unit, LLVMValueRef call, const LLVMValueRef *operands) {
  if (unit->target->has_word_lanes) return build_plain_call(unit, call, operands);
  pcl_job *job = unit->job;
  const bool is_wide = pcl_is_vector(LLVMTypeOf(operands[0]));
  const int width = is_wide ? (int)LLVMGetVectorSize(LLVMTypeOf(operands[0])) : 1;
  const int lanes = lanes_of(unit, call);
  const unsigned operand_count = LLVMGetNumArgOperands(call);
  LLVMValueRef *registers = PCL_NEW(job, LLVMValueRef, operand_count);
  LLVMValueRef *parts = PCL_NEW(job, LLVMValueRef, (size_t)width);
  int count = 0;
  for (int lane = 0; lane < width; lane += lanes) {
    for (unsigned i = 0; i < operand_count; i++) {
      LLVMValueRef whole = as_vector(job, operands[i]);
      // Undefined lanes could hold denormals, which are slow.
      registers[i] = width == 1 ? pcl_shuffle(job, whole, NULL, PCL_NEW(job, int, (size_t)lanes), lanes)
                                : pcl_slice(job, whole, lane, lanes);
    }
    parts[count++] = unit->target->build_operation(job, call, registers);
  }
  LLVMValueRef all = pcl_concatenate(job, parts, count);
  return is_wide ? pcl_slice(job, all, 0, width) : LLVMBuildExtractElement(job->builder, all, pcl_i32(job, 0), "");
}
