#include "src/compiler/targets/cpu/masks.h"

static bool is_mask(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return pcl_is_vector(type) && LLVMGetElementType(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

static LLVMTypeRef lanes_type(LLVMValueRef mask) {
  return LLVMVectorType(LLVMInt32TypeInContext(LLVMGetValueContext(mask)), LLVMGetVectorSize(LLVMTypeOf(mask)));
}

static LLVMValueRef lanes_of(pcl_job *job, pcl_map *widened, LLVMValueRef mask) {
  if (!LLVMIsAInstruction(mask)) return LLVMBuildSExt(job->builder, mask, lanes_type(mask), "");
  LLVMValueRef lanes = pcl_map_get(widened, mask);
  if (lanes) return lanes;
  pcl_position_after(job, mask);
  lanes = LLVMBuildSExt(job->builder, mask, lanes_type(mask), "");
  pcl_map_put(job, widened, mask, lanes);
  return lanes;
}

static void use_lanes(pcl_job *job, pcl_map *widened, LLVMValueRef inst) {
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
    LLVMValueRef mask = LLVMGetOperand(inst, i);
    if (LLVMIsAPHINode(inst)) {
      LLVMValueRef lanes = lanes_of(job, widened, mask);
      LLVMAddIncoming(pcl_map_get(widened, inst), &lanes, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(inst, i)}, 1);
    } else if (LLVMIsAInstruction(mask) && is_mask(mask) &&
               (LLVMIsAPHINode(mask) || LLVMGetInstructionParent(mask) != LLVMGetInstructionParent(inst))) {
      LLVMValueRef lanes = lanes_of(job, widened, mask);
      LLVMPositionBuilderBefore(job->builder, inst);
      LLVMSetOperand(inst, i, LLVMBuildICmp(job->builder, LLVMIntSLT, lanes, LLVMConstNull(LLVMTypeOf(lanes)), ""));
    }
  }
}

void pcl_widen_masks(pcl_unit *unit, LLVMValueRef function) {
  pcl_job *job = unit->job;
  const pcl_values instructions = pcl_instructions_of(job, function);
  pcl_values phis = {0};
  pcl_map widened = {0};
  PCL_EACH(inst, instructions) {
    if (!LLVMIsAPHINode(inst) || !is_mask(inst)) continue;
    LLVMPositionBuilderBefore(job->builder, inst);
    pcl_map_put(job, &widened, inst, LLVMBuildPhi(job->builder, lanes_type(inst), ""));
    pcl_values_add(job, &phis, inst);
  }
  PCL_EACH(inst, instructions) {
    if (!LLVMIsAPHINode(inst) || is_mask(inst)) use_lanes(job, &widened, inst);
  }
  PCL_EACH(phi, phis) pcl_replace_instruction(phi, LLVMGetPoison(LLVMTypeOf(phi)));
}
