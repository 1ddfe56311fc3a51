// Instructions that only compute, phis and branches.
#include "src/compiler/targets/vc4/lower/words.h"
#include "src/compiler/targets/vc4/machine/selector.h"
#include "src/compiler/targets/vc4/machine/steps.h"

static bool is_truth(LLVMValueRef value) { return pcl_qpu_bits_of(LLVMTypeOf(value)) == 1; }

pcl_qpu_value *pcl_select_define(pcl_selector *s, pcl_qpu_op op) { return pcl_qpu_define(s->function, s->block, op); }

// Loops share constants that are loaded at the start. Other blocks load their own.
pcl_qpu_value *pcl_select_constant(pcl_selector *s, uint32_t bits) {
  pcl_qpu_block *block = s->block->is_cold || s->block->runs_once ? s->block : &s->constant_loads;
  const void *key =
      LLVMConstInt(LLVMInt64TypeInContext(s->job->context), (uint64_t)(block == s->block) << 32 | bits, false);
  pcl_qpu_value *value = pcl_map_get(&s->constants, key);
  if (value && (value->is_immediate || value->block == block)) return value;
  value = pcl_qpu_load_constant(s->function, block, bits);
  pcl_map_put(s->job, &s->constants, key, value);
  return value;
}

static uint32_t bits_of(const pcl_selector *s, LLVMValueRef constant) {
  return LLVMIsUndef(constant) ? 0 : (uint32_t)LLVMConstIntGetSExtValue(pcl_qpu_build_bits(s->job, constant));
}

static LLVMValueRef without_casts(LLVMValueRef value) {
  while (LLVMIsABitCastInst(value) || LLVMIsAFreezeInst(value)) value = LLVMGetOperand(value, 0);
  return value;
}

// The hardware takes the low five bits, and -16 to -1 are immediates.
static pcl_qpu_value *select_distance(pcl_selector *s, LLVMValueRef distance) {
  int64_t constant = 0;
  if (pcl_get_constant(distance, &constant)) return pcl_select_constant(s, (uint32_t)(((constant + 16) & 31) - 16));
  if (pcl_opcode(distance) == LLVMAnd && pcl_get_constant(LLVMGetOperand(distance, 1), &constant) && constant == 31 &&
      pcl_is_left_for_user(s, distance))
    distance = LLVMGetOperand(distance, 0);
  return pcl_select_value(s, distance);
}

// PCL_VC4_NOP unless one ALU does it all.
static pcl_vc4_operation operation_of(LLVMValueRef inst) {
  static const uint8_t by_opcode[] = {[LLVMAdd] = PCL_VC4_ADD,   [LLVMSub] = PCL_VC4_SUB,  [LLVMAnd] = PCL_VC4_AND,
                                      [LLVMOr] = PCL_VC4_OR,     [LLVMXor] = PCL_VC4_XOR,  [LLVMShl] = PCL_VC4_SHL,
                                      [LLVMLShr] = PCL_VC4_SHR,  [LLVMAShr] = PCL_VC4_ASR, [LLVMFAdd] = PCL_VC4_FADD,
                                      [LLVMFSub] = PCL_VC4_FSUB, [LLVMFMul] = PCL_VC4_FMUL};
  static const uint8_t by_primitive[PCL_QPU_PRIMITIVES] = {
      [PCL_QPU_MUL24] = PCL_VC4_MUL24, [PCL_QPU_ROR] = PCL_VC4_ROR,        [PCL_QPU_CLZ] = PCL_VC4_CLZ,
      [PCL_QPU_FTOI] = PCL_VC4_FTOI,   [PCL_QPU_ITOF] = PCL_VC4_ITOF,      [PCL_QPU_FMIN] = PCL_VC4_FMIN,
      [PCL_QPU_FMAX] = PCL_VC4_FMAX,   [PCL_QPU_FMAXABS] = PCL_VC4_FMAXABS};
  if (pcl_calls(inst, "llvm.smin")) return PCL_VC4_MIN;
  if (pcl_calls(inst, "llvm.smax")) return PCL_VC4_MAX;
  return pcl_opcode(inst) < PCL_COUNT_OF(by_opcode) ? by_opcode[pcl_opcode(inst)]
                                                    : by_primitive[pcl_qpu_primitive_of(inst)];
}

static bool is_shift(pcl_vc4_operation operation) { return operation >= PCL_VC4_SHR && operation <= PCL_VC4_SHL; }

static bool is_one_op(LLVMValueRef inst) { return operation_of(inst) || pcl_qpu_primitive_of(inst) == PCL_QPU_ROTATE; }

static pcl_qpu_op describe(pcl_selector *s, LLVMValueRef inst) {
  pcl_vc4_operation operation = operation_of(inst);
  pcl_qpu_value *x = pcl_select_value(s, LLVMGetOperand(inst, 0));
  if (pcl_vc4_operations[operation].input_count == 1) return pcl_qpu_compute(operation, x, x);
  LLVMValueRef y = LLVMGetOperand(inst, 1);
  int64_t constant = 0;
  if (!operation) {
    const bool is_constant = pcl_get_constant(y, &constant);
    constant &= PCL_VC4_LANES - 1;
    return (pcl_qpu_op){.kind = is_constant && !constant ? PCL_QPU_MOVE : PCL_QPU_ROTATION,
                        .inputs = {x, is_constant ? NULL : pcl_select_value(s, y)},
                        .immediate = (uint32_t)constant};
  }
  if (operation == PCL_VC4_ADD && pcl_get_constant(y, &constant) && constant == PCL_VC4_LANES)
    return pcl_qpu_compute(PCL_VC4_SUB, x, pcl_select_constant(s, (uint32_t)-constant));
  return pcl_qpu_compute(operation, x, is_shift(operation) ? select_distance(s, y) : pcl_select_value(s, y));
}

pcl_qpu_op pcl_select_op(pcl_selector *s, LLVMValueRef value) {
  value = without_casts(value);
  if (pcl_is_left_for_user(s, value) && !is_truth(value)) return describe(s, value);
  return (pcl_qpu_op){.kind = PCL_QPU_MOVE, .inputs = {pcl_select_value(s, value)}};
}

// Other operands of a branch or a test need it in every lane.
static pcl_qpu_value *select_any(pcl_selector *s, LLVMValueRef call) {
  pcl_qpu_value *any = pcl_select_value(s, LLVMGetOperand(call, 0));
  for (uint32_t distance = 1; distance < PCL_VC4_LANES; distance *= 2) {
    pcl_qpu_value *others =
        pcl_select_define(s, (pcl_qpu_op){.kind = PCL_QPU_ROTATION, .inputs = {any}, .immediate = distance});
    any = pcl_select_define(s, pcl_qpu_compute(PCL_VC4_OR, any, others));
  }
  return any;
}

static pcl_qpu_value *select_result(pcl_selector *s, LLVMValueRef inst) {
  LLVMValueRef first = LLVMGetOperand(inst, 0);
  if (pcl_is_comparison(inst) || pcl_is_logic(inst)) return pcl_select_mask(s, inst);
  if (is_one_op(inst)) return pcl_select_define(s, describe(s, inst));
  switch (pcl_opcode(inst)) {
    case LLVMSExt: return pcl_select_value(s, first);
    case LLVMZExt: return pcl_select_choice(s, first, pcl_i32(s->job, 1), pcl_i32(s->job, 0));
    case LLVMSelect: return pcl_select_choice(s, first, LLVMGetOperand(inst, 1), LLVMGetOperand(inst, 2));
    case LLVMCall: return pcl_qpu_primitive_of(inst) == PCL_QPU_ANY ? select_any(s, inst) : pcl_select_unit(s, inst);
    default: pcl_job_fail(s->job, "the VideoCore IV lacks the operation '%s'", LLVMPrintValueToString(inst));
  }
}

pcl_qpu_value *pcl_select_value(pcl_selector *s, LLVMValueRef value) {
  value = without_casts(value);
  if (LLVMIsAConstant(value)) return pcl_select_constant(s, bits_of(s, value));
  if (pcl_is_left_for_user(s, value)) pcl_map_put(s->job, &s->values, value, select_result(s, value));
  return pcl_map_get(&s->values, value);
}

static bool can_absorb(LLVMValueRef user, LLVMValueRef inst) {
  if (is_truth(inst)) return true;
  if (LLVMIsAICmpInst(user)) return LLVMIsNull(LLVMGetOperand(user, 1));
  if (is_shift(operation_of(user))) return LLVMGetOperand(user, 1) == inst && pcl_opcode(inst) == LLVMAnd;
  const pcl_qpu_primitive primitive = pcl_qpu_primitive_of(user);
  return LLVMIsASelectInst(user) ||
         (primitive >= PCL_QPU_RECIPROCAL && primitive <= PCL_QPU_FETCH_IN_ORDER && primitive != PCL_QPU_ROTATE) ||
         primitive == PCL_QPU_START_STORE || primitive == PCL_QPU_START_LOAD;
}

// A comparison is repeated wherever its block needs it. Anything else is left only to one user that can absorb it.
static bool is_for_users(LLVMValueRef inst) {
  const bool is_test = pcl_is_comparison(inst);
  const bool is_any = pcl_qpu_primitive_of(inst) == PCL_QPU_ANY;
  if (!is_test && !is_any && !pcl_is_logic(inst) && (!is_one_op(inst) || is_truth(inst))) return false;
  for (LLVMUseRef use = LLVMGetFirstUse(inst); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMGetInstructionParent(user) != LLVMGetInstructionParent(inst) || LLVMIsAPHINode(user) ||
        LLVMIsAFreezeInst(user))
      return false;
    if (!is_test && (LLVMGetNextUse(use) || !can_absorb(user, inst))) return false;
  }
  return true;
}

static void select_branch(pcl_selector *s, LLVMValueRef branch) {
  s->block->branch_condition = PCL_VC4_BRANCH_ALWAYS;
  if (!s->block->successors[1]) return;
  LLVMValueRef truth = LLVMGetCondition(branch);
  if (pcl_qpu_primitive_of(truth) == PCL_QPU_ANY && pcl_is_left_for_user(s, truth)) truth = LLVMGetOperand(truth, 0);
  const int condition = pcl_select_flags(s, truth) - PCL_VC4_IF_Z;
  s->block->branch_condition =
      (uint8_t)((condition / 2 * PCL_VC4_BRANCH_PER_FLAG) + PCL_VC4_BRANCH_IF_ANY + (condition % 2));
}

static void select_block(pcl_selector *s, int node) {
  s->block = &s->function->blocks.items[node];
  s->in_flags = NULL;
  PCL_EACH_INSTRUCTION(inst, s->flow.nodes[node].block) {
    if (LLVMIsAPHINode(inst)) {
      pcl_map_put(s->job, &s->values, inst,
                  PCL_APPEND(s->job, s->block->phis, pcl_qpu_new_value(s->function, s->block)));
    } else if (LLVMIsATerminatorInst(inst)) {
      select_branch(s, inst);
    } else if (without_casts(inst) == inst && !is_for_users(inst)) {
      pcl_select_value(s, inst);
    }
  }
}

static void select_copies(pcl_selector *s, int node) {
  PCL_EACH_PHI(phi, s->flow.nodes[node].block) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
      pcl_qpu_block *from = &s->function->blocks.items[pcl_node_of(&s->flow, LLVMGetIncomingBlock(phi, i))];
      if (from->successors[1]) pcl_job_fail(s->job, "internal: a phi follows a branch");
      LLVMValueRef value = without_casts(LLVMGetIncomingValue(phi, i));
      const pcl_qpu_copy copy = {pcl_map_get(&s->values, phi),
                                 LLVMIsAConstant(value) ? pcl_qpu_new_constant(s->function, bits_of(s, value))
                                                        : pcl_map_get(&s->values, value)};
      PCL_APPEND(s->job, from->copies, copy);
    }
  }
}

pcl_qpu_function *pcl_qpu_select(pcl_job *job, LLVMValueRef lowered) {
  pcl_selector s = {.job = job, .function = PCL_NEW(job, pcl_qpu_function, 1), .flow = pcl_analyse_flow(job, lowered)};
  s.function->job = job;
  pcl_select_blocks(&s);
  for (int node = 0; node < s.flow.count; node++) select_block(&s, node);
  for (int node = 0; node < s.flow.count; node++) select_copies(&s, node);
  PCL_EACH_IN(load, s.constant_loads.ops) pcl_qpu_append(s.function, s.function->blocks.items, **load);
  return s.function;
}
