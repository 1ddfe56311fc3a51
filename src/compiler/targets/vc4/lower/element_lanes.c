#include "src/compiler/targets/vc4/lower/element_lanes.h"

#include <string.h>

#include "src/base/vc4/instruction.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/access_by_calls.h"

static bool is_register(LLVMTypeRef type) { return pcl_is_vector(type) && LLVMGetVectorSize(type) == PCL_VC4_LANES; }

static bool keeps_lanes(LLVMValueRef inst) {
  if (LLVMIsABitCastInst(inst))
    return is_register(LLVMTypeOf(inst)) && is_register(LLVMTypeOf(LLVMGetOperand(inst, 0)));
  if (pcl_address_of(inst))
    return !LLVMGetVolatile(inst) &&
           LLVMGetElementType(pcl_accessed_type(inst)) != LLVMInt1TypeInContext(LLVMGetValueContext(inst));
  return !strstr(pcl_callee_name(inst), "llvm.vector.") && !strstr(pcl_callee_name(inst), "llvm.masked.");
}

bool pcl_qpu_can_flatten(pcl_job *job, LLVMValueRef function, bool allows_registers) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    for (int i = -1; i < LLVMGetNumOperands(inst); i++) {
      LLVMTypeRef type = LLVMTypeOf(i < 0 ? inst : LLVMGetOperand(inst, (unsigned)i));
      if (pcl_is_vector(type) && !(allows_registers && is_register(type) && keeps_lanes(inst))) return false;
    }
  }
  return true;
}

static LLVMValueRef build_access(const pcl_unit *unit, LLVMValueRef access) {
  pcl_job *job = unit->job;
  const int64_t size = (int64_t)LLVMABISizeOfType(unit->layout, LLVMGetElementType(pcl_accessed_type(access)));
  LLVMValueRef offsets[PCL_VC4_LANES];
  for (int lane = 0; lane < PCL_VC4_LANES; lane++) offsets[lane] = pcl_i32(job, lane * size);
  const int64_t facts[PCL_LANE_ADDRESSES] = {[PCL_LANE_STRIDE] = size,
                                             [PCL_LANE_IS_CERTAIN] = true,
                                             [PCL_LANE_ALIGNMENT] = pcl_alignment_at(LLVMGetAlignment(access), size),
                                             [PCL_LANE_REGISTERS] = 1};
  pcl_values operands = pcl_begin_lane_operands(
      job, facts, pcl_build_offset(job, pcl_address_of(access), LLVMConstVector(offsets, PCL_VC4_LANES)));
  pcl_values_add(job, &operands, LLVMConstAllOnes(LLVMVectorType(LLVMInt1TypeInContext(job->context), PCL_VC4_LANES)));
  if (LLVMIsAStoreInst(access)) pcl_values_add(job, &operands, LLVMGetOperand(access, 0));
  return pcl_build_lane_access(unit, LLVMIsALoadInst(access) ? LLVMTypeOf(access) : NULL, operands);
}

void pcl_qpu_access_elements_as_lanes(pcl_unit *unit, LLVMValueRef function) {
  PCL_EACH(access, pcl_instructions_of(unit->job, function)) {
    if (!pcl_address_of(access) || !pcl_is_vector(pcl_accessed_type(access))) continue;
    LLVMPositionBuilderBefore(unit->job->builder, access);
    pcl_replace_instruction(access, build_access(unit, access));
  }
}
