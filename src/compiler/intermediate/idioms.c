#include "src/compiler/intermediate/idioms.h"

#include "src/compiler/support/flow.h"

enum { HALF = 32, MAX_DEPTH = 3, MAX_USES = 16 };

static bool has_bits(LLVMValueRef value, unsigned bits) {
  return pcl_is_integer(LLVMTypeOf(value)) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) == bits;
}

static LLVMValueRef build_low_half(pcl_job *job, LLVMValueRef value) {
  return LLVMBuildTrunc(job->builder, value, LLVMInt32TypeInContext(job->context), "");
}

// NULL unless the low half is plainly zero.
static LLVMValueRef build_high_half(pcl_job *job, LLVMValueRef value, int depth) {
  int64_t constant = 0;
  if (pcl_get_constant(value, &constant)) return (uint32_t)constant ? NULL : pcl_i32(job, constant >> HALF);
  if (!LLVMIsABinaryOperator(value) || depth == MAX_DEPTH) return NULL;
  const LLVMOpcode op = LLVMGetInstructionOpcode(value);
  LLVMValueRef x = LLVMGetOperand(value, 0), y = LLVMGetOperand(value, 1);
  if (op == LLVMShl && pcl_get_constant(y, &constant) && constant >= HALF && constant < 2 * HALF)
    return LLVMBuildShl(job->builder, build_low_half(job, x), pcl_i32(job, constant - HALF), "");
  if (op != LLVMAdd && op != LLVMSub && op != LLVMMul) return NULL;
  y = build_high_half(job, y, depth + 1);
  x = !y ? NULL : op == LLVMMul ? build_low_half(job, x) : build_high_half(job, x, depth + 1);
  return x ? LLVMBuildBinOp(job->builder, op, x, y, "") : NULL;
}

// ((x << 32) + (2L << 32)) >> 30 is 4 * (long)((int)x + 2).
static LLVMValueRef restore_extension(pcl_job *job, LLVMValueRef shift) {
  int64_t count = 0;
  if (!has_bits(shift, 2 * HALF) || !pcl_get_constant(LLVMGetOperand(shift, 1), &count) || count < 0 || count > HALF)
    return NULL;
  LLVMValueRef narrow = build_high_half(job, LLVMGetOperand(shift, 0), 0);
  if (!narrow) return NULL;
  return LLVMBuildShl(job->builder, LLVMBuildSExt(job->builder, narrow, LLVMTypeOf(shift), ""),
                      pcl_i64(job, HALF - count), "");
}

static bool is_combined_with(LLVMValueRef value, LLVMOpcode op, LLVMValueRef other) {
  LLVMUseRef use = LLVMGetFirstUse(value);
  for (int i = 0; use && i < MAX_USES; i++, use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMGetInstructionOpcode(user) == op && (LLVMGetOperand(user, 0) == other || LLVMGetOperand(user, 1) == other))
      return true;
  }
  return false;
}

// x - x / y * y and x + x / 20 * -20 are remainders. The product is replaced, as other sums may share it.
static LLVMValueRef restore_remainder(pcl_job *job, LLVMValueRef product, unsigned side) {
  LLVMValueRef quotient = LLVMGetOperand(product, side), factor = LLVMGetOperand(product, !side);
  const LLVMOpcode op = LLVMGetInstructionOpcode(quotient);
  if (op != LLVMSDiv && op != LLVMUDiv) return NULL;
  LLVMValueRef x = LLVMGetOperand(quotient, 0), y = LLVMGetOperand(quotient, 1);
  const bool is_negated = factor != y && LLVMIsAConstantInt(y) && factor == LLVMConstNeg(y);
  if ((factor != y && !is_negated) || !is_combined_with(product, is_negated ? LLVMAdd : LLVMSub, x)) return NULL;
  LLVMValueRef rest = LLVMBuildBinOp(job->builder, op == LLVMSDiv ? LLVMSRem : LLVMURem, x, y, "");
  return is_negated ? LLVMBuildSub(job->builder, rest, x, "") : LLVMBuildSub(job->builder, x, rest, "");
}

static void position_after_phis(pcl_job *job, LLVMValueRef phi) {
  while (LLVMIsAPHINode(phi)) phi = LLVMGetNextInstruction(phi);
  LLVMPositionBuilderBefore(job->builder, phi);
}

// A cast that each path made for itself need not differ between the paths' lanes.
static LLVMValueRef restore_common_cast(pcl_job *job, LLVMValueRef phi) {
  LLVMValueRef first = LLVMCountIncoming(phi) ? LLVMIsACastInst(LLVMGetIncomingValue(phi, 0)) : NULL;
  if (!first || LLVMGetOperand(first, 0) == phi) return NULL;
  for (unsigned i = 1; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef other = LLVMGetIncomingValue(phi, i);
    if (LLVMGetInstructionOpcode(other) != pcl_opcode(first) || LLVMGetOperand(other, 0) != LLVMGetOperand(first, 0))
      return NULL;
  }
  position_after_phis(job, phi);
  return LLVMBuildCast(job->builder, pcl_opcode(first), LLVMGetOperand(first, 0), LLVMTypeOf(phi), "");
}

// An `int` counter that steps by a size_t is kept in 64 bits, of which only the low half is ever used.
static LLVMValueRef restore_narrow_counter(pcl_job *job, LLVMValueRef phi) {
  if (!has_bits(phi, 2 * HALF)) return NULL;
  for (LLVMUseRef use = LLVMGetFirstUse(phi); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMGetFirstUse(user) ? !LLVMIsATruncInst(user) || !has_bits(user, HALF) : !LLVMIsABinaryOperator(user))
      return NULL;
  }
  LLVMValueRef narrow = LLVMBuildPhi(job->builder, LLVMInt32TypeInContext(job->context), "");
  pcl_map by_block = {0};  // a block that branches here twice must bring one value
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(from));
    LLVMValueRef value = pcl_map_get(&by_block, from);
    if (!value) pcl_map_put(job, &by_block, from, value = build_low_half(job, LLVMGetIncomingValue(phi, i)));
    LLVMAddIncoming(narrow, &value, &from, 1);
  }
  position_after_phis(job, phi);
  return LLVMBuildSExt(job->builder, narrow, LLVMTypeOf(phi), "");
}

static LLVMValueRef restore_arithmetic(pcl_job *job, LLVMValueRef inst) {
  const LLVMOpcode op = LLVMGetInstructionOpcode(inst);
  if (op != LLVMMul) return op == LLVMAShr ? restore_extension(job, inst) : NULL;
  LLVMValueRef product = restore_remainder(job, inst, 0);
  return product ? product : restore_remainder(job, inst, 1);
}

static LLVMValueRef restore_phi(pcl_job *job, LLVMValueRef inst) {
  if (!LLVMIsAPHINode(inst)) return NULL;
  LLVMValueRef cast = restore_common_cast(job, inst);
  return cast ? cast : restore_narrow_counter(job, inst);
}

static bool is_compared(pcl_job *job, LLVMValueRef value) {
  PCL_EACH(user, pcl_users_of(job, value)) {
    if (LLVMIsAICmpInst(user)) return true;
  }
  return false;
}

// Strength reduction gives each address a counter that starts where the work-item does. From zero, all can share it.
static void restore_counters(pcl_job *job, LLVMValueRef function) {
  const unsigned address_bits = 8 * LLVMPointerSize(LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)));
  const pcl_flow flow = pcl_analyse_flow(job, function);
  for (int header = 0; flow.is_reducible && header < flow.count; header++) {
    pcl_values phis = {0};
    PCL_EACH_PHI(phi, flow.nodes[header].block) pcl_values_add(job, &phis, phi);
    PCL_EACH(phi, pcl_is_header(&flow, header) ? phis : (pcl_values){0}) {
      const pcl_induction induction = pcl_find_induction(&flow, header, phi);
      if (!induction.step || LLVMIsAConstant(induction.start)) continue;
      const bool keeps_width =
          pcl_is_integer(LLVMTypeOf(phi)) || has_bits(LLVMGetOperand(induction.step, 1), address_bits);
      if (keeps_width && !is_compared(job, phi) && !is_compared(job, induction.step))
        pcl_separate_counter(job, phi, induction);
    }
  }
}

static void apply(pcl_job *job, LLVMValueRef function, LLVMValueRef (*restore)(pcl_job *job, LLVMValueRef inst)) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    LLVMPositionBuilderBefore(job->builder, inst);
    LLVMValueRef restored = restore(job, inst);
    if (restored) pcl_replace_instruction(inst, restored);
  }
}

void pcl_restore_idioms(pcl_job *job, LLVMValueRef function) {
  if (LLVMIsDeclaration(function)) return;
  restore_counters(job, function);
  apply(job, function, restore_arithmetic);
  apply(job, function, restore_phi);
}
