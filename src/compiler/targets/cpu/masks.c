#include "src/compiler/targets/cpu/masks.h"

#include "src/compiler/vectorize/shuffles.h"

enum { MAX_LOCAL_DEPTH = 4 };

static bool is_mask(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return pcl_is_vector(type) && LLVMGetElementType(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

static LLVMTypeRef lanes_type(LLVMValueRef mask) {
  return LLVMVectorType(LLVMInt32TypeInContext(LLVMGetValueContext(mask)), LLVMGetVectorSize(LLVMTypeOf(mask)));
}

static bool is_logic(LLVMValueRef value) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(value);
  if (!op || !is_mask(value)) return false;
  return op == LLVMAnd || op == LLVMOr || op == LLVMXor || op == LLVMFreeze ||
         (op == LLVMSelect && is_mask(LLVMGetOperand(value, 0)));
}

static LLVMValueRef splatted_scalar(LLVMValueRef mask) {
  if (!LLVMIsAShuffleVectorInst(mask) || !LLVMIsAInsertElementInst(LLVMGetOperand(mask, 0))) return NULL;
  for (unsigned i = 0; i < LLVMGetNumMaskElements(mask); i++) {
    if (LLVMGetMaskValue(mask, i)) return NULL;
  }
  LLVMValueRef insert = LLVMGetOperand(mask, 0);
  return LLVMIsNull(LLVMGetOperand(insert, 2)) ? LLVMGetOperand(insert, 1) : NULL;
}

// Opaque, or instruction selection would move the logic back to packed bits.
static LLVMValueRef build_lanes(pcl_job *job, LLVMValueRef mask) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = lanes_type(mask);
  LLVMValueRef scalar = splatted_scalar(mask);
  LLVMValueRef lanes = NULL;
  if (scalar) {
    lanes = LLVMBuildInsertElement(b, LLVMGetPoison(type), LLVMBuildSExt(b, scalar, LLVMGetElementType(type), ""),
                                   pcl_i32(job, 0), "");
    lanes = LLVMBuildShuffleVector(b, lanes, lanes, LLVMConstNull(type), "");
  } else {
    lanes = LLVMBuildSExt(b, mask, type, "");
  }
  return pcl_build_opaque(job, LLVMBuildFreeze(b, lanes, ""));
}

static LLVMValueRef build_logic(pcl_job *job, LLVMValueRef mask, const LLVMValueRef *operands) {
  LLVMBuilderRef b = job->builder;
  if (LLVMIsAFreezeInst(mask)) return operands[0];
  if (!LLVMIsASelectInst(mask)) return LLVMBuildBinOp(b, pcl_opcode(mask), operands[0], operands[1], "");
  return LLVMBuildOr(b, LLVMBuildAnd(b, operands[0], operands[1], ""),
                     LLVMBuildAnd(b, LLVMBuildNot(b, operands[0], ""), operands[2], ""), "");
}

static LLVMValueRef lanes_of(pcl_job *job, pcl_map *widened, LLVMValueRef mask) {
  if (!LLVMIsAInstruction(mask)) return LLVMBuildSExt(job->builder, mask, lanes_type(mask), "");
  LLVMValueRef lanes = pcl_map_get(widened, mask);
  if (lanes) return lanes;
  LLVMValueRef operands[3] = {0};
  for (int i = 0; is_logic(mask) && i < LLVMGetNumOperands(mask); i++)
    operands[i] = lanes_of(job, widened, LLVMGetOperand(mask, (unsigned)i));
  pcl_position_after(job, mask);
  lanes = is_logic(mask) ? build_logic(job, mask, operands) : build_lanes(job, mask);
  pcl_map_put(job, widened, mask, lanes);
  return lanes;
}

// Logic on the comparisons of one block is left to LLVM, which keeps it as wide as what was compared.
static bool is_local(LLVMValueRef mask, LLVMBasicBlockRef block, int depth) {
  if (!LLVMIsAInstruction(mask)) return true;
  if (LLVMIsAPHINode(mask) || LLVMGetInstructionParent(mask) != block || splatted_scalar(mask) || !depth) return false;
  for (int i = 0; is_logic(mask) && i < LLVMGetNumOperands(mask); i++) {
    if (!is_local(LLVMGetOperand(mask, (unsigned)i), block, depth - 1)) return false;
  }
  return true;
}

static void use_lanes(pcl_job *job, pcl_map *widened, LLVMValueRef inst) {
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
    LLVMValueRef mask = LLVMGetOperand(inst, i);
    if (LLVMIsAPHINode(inst)) {
      LLVMValueRef lanes = lanes_of(job, widened, mask);
      LLVMAddIncoming(pcl_map_get(widened, inst), &lanes, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(inst, i)}, 1);
    } else if (LLVMIsAInstruction(mask) && is_mask(mask) &&
               !is_local(mask, LLVMGetInstructionParent(inst), MAX_LOCAL_DEPTH)) {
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
    if (LLVMIsAPHINode(inst) ? is_mask(inst) : !is_logic(inst)) use_lanes(job, &widened, inst);
  }
  PCL_EACH(phi, phis) pcl_replace_instruction(phi, LLVMGetPoison(LLVMTypeOf(phi)));
  pcl_run_passes(unit, function, "dce");
}

static LLVMValueRef build_union(pcl_job *job, LLVMValueRef mask) {
  LLVMValueRef lanes = LLVMBuildSExt(job->builder, mask, lanes_type(mask), "");
  for (int half = (int)LLVMGetVectorSize(LLVMTypeOf(mask)) / 2; half >= 2; half /= 2) {
    lanes = pcl_build_opaque(job, lanes);
    lanes = LLVMBuildOr(job->builder, pcl_slice(job, lanes, 0, half), pcl_slice(job, lanes, half, half), "");
  }
  return LLVMBuildBitCast(job->builder, lanes, LLVMInt64TypeInContext(job->context), "");
}

void pcl_fold_mask_tests(pcl_job *job, LLVMValueRef function) {
  PCL_EACH(test, pcl_instructions_of(job, function)) {
    if (!LLVMIsAICmpInst(test) || !LLVMIsABitCastInst(LLVMGetOperand(test, 0))) continue;
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    LLVMValueRef mask = LLVMGetOperand(LLVMGetOperand(test, 0), 0);
    int64_t bits = 0;
    if ((predicate != LLVMIntEQ && predicate != LLVMIntNE) || !is_mask(mask) ||
        !pcl_get_constant(LLVMGetOperand(test, 1), &bits) || (bits != 0 && bits != -1))
      continue;
    const unsigned width = LLVMGetVectorSize(LLVMTypeOf(mask));
    if (width < 2 || !pcl_has_one_bit_at_most(width)) continue;
    LLVMPositionBuilderBefore(job->builder, test);
    LLVMValueRef any = build_union(job, bits ? LLVMBuildNot(job->builder, mask, "") : mask);
    pcl_replace_instruction(test, LLVMBuildICmp(job->builder, predicate, any, pcl_i64(job, 0), ""));
  }
}
