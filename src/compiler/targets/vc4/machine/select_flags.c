// Comparisons, and logic on them. An op sets the flags only of the lanes that meet its condition, which makes an `and`
// or an `or` of two tests that are true under the same one.
#include "src/compiler/targets/vc4/lower/words.h"
#include "src/compiler/targets/vc4/machine/selector.h"

static bool is_true(LLVMValueRef value) { return LLVMIsAConstantInt(value) && LLVMConstIntGetSExtValue(value) == -1; }

static bool is_negation(LLVMValueRef value) {
  return pcl_opcode(value) == LLVMXor && is_true(LLVMGetOperand(value, 1));
}

bool pcl_is_comparison(LLVMValueRef value) {
  return LLVMIsAICmpInst(value) || pcl_qpu_primitive_of(value) == PCL_QPU_IS_ABOVE;
}

typedef struct junction {
  LLVMValueRef first, second;  // NULL for anything else
  bool is_or;
} junction;

static junction read_junction(LLVMValueRef value) {
  const LLVMOpcode op = pcl_opcode(value);
  if (op == LLVMAnd || op == LLVMOr)
    return (junction){LLVMGetOperand(value, 0), LLVMGetOperand(value, 1), op == LLVMOr};
  if (op == LLVMSelect && is_true(LLVMGetOperand(value, 1)))
    return (junction){LLVMGetOperand(value, 0), LLVMGetOperand(value, 2), true};
  if (op == LLVMSelect && LLVMIsNull(LLVMGetOperand(value, 2)))
    return (junction){LLVMGetOperand(value, 0), LLVMGetOperand(value, 1), false};
  return (junction){0};
}

bool pcl_is_logic(LLVMValueRef value) {
  return pcl_qpu_bits_of(LLVMTypeOf(value)) == 1 && (is_negation(value) || read_junction(value).first);
}

static bool is_mask(const pcl_selector *s, LLVMValueRef truth) {
  return !pcl_is_left_for_user(s, truth) || !(pcl_is_comparison(truth) || pcl_is_logic(truth));
}

// One op tests it.
static bool is_simple(const pcl_selector *s, LLVMValueRef truth) {
  return !is_mask(s, truth) &&
         (pcl_is_comparison(truth) || (is_negation(truth) && is_simple(s, LLVMGetOperand(truth, 0))));
}

// What is tested first decides the condition, and a mask can be tested under any.
static junction ordered_junction(const pcl_selector *s, LLVMValueRef truth) {
  const junction j = read_junction(truth);
  const bool swaps = is_mask(s, j.first) || (is_simple(s, j.first) && !is_mask(s, j.second) && !is_simple(s, j.second));
  return swaps ? (junction){j.second, j.first, j.is_or} : j;
}

typedef struct comparison {
  pcl_vc4_operation operation;  // PCL_VC4_NOP if the first operand's own flags tell
  unsigned first;
  uint8_t condition;
} comparison;

static comparison read_comparison(LLVMValueRef inst) {
  if (!LLVMIsAICmpInst(inst)) return (comparison){PCL_VC4_FMAX, 0, PCL_VC4_IF_C};
  const LLVMIntPredicate predicate = LLVMGetICmpPredicate(inst);
  const bool is_with_zero = LLVMIsNull(LLVMGetOperand(inst, 1));
  if (predicate == LLVMIntEQ || predicate == LLVMIntNE)
    return (comparison){is_with_zero ? PCL_VC4_NOP : PCL_VC4_XOR, 0,
                        predicate == LLVMIntEQ ? PCL_VC4_IF_Z : PCL_VC4_IF_NOT_Z};
  if (predicate == LLVMIntSLT && is_with_zero) return (comparison){PCL_VC4_NOP, 0, PCL_VC4_IF_N};
  // `max` carries if its first operand is greater, and `sub` if it is less.
  const bool is_signed = predicate >= LLVMIntSGT;
  const LLVMIntPredicate order = is_signed ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
  const bool is_strict = order == LLVMIntUGT || order == LLVMIntULT;
  return (comparison){is_signed ? PCL_VC4_MAX : PCL_VC4_SUB, (order == LLVMIntUGT || order == LLVMIntULE) != is_signed,
                      is_strict ? PCL_VC4_IF_C : PCL_VC4_IF_NOT_C};
}

static uint8_t condition_of(const pcl_selector *s, LLVMValueRef truth) {
  if (is_mask(s, truth)) return PCL_VC4_IF_NOT_Z;
  if (pcl_is_comparison(truth)) return read_comparison(truth).condition;
  if (is_negation(truth)) return pcl_qpu_opposite(condition_of(s, LLVMGetOperand(truth, 0)));
  return condition_of(s, ordered_junction(s, truth).first);
}

static pcl_qpu_op describe_comparison(pcl_selector *s, LLVMValueRef inst) {
  const comparison c = read_comparison(inst);
  if (c.operation) {
    pcl_qpu_value *x = pcl_select_value(s, LLVMGetOperand(inst, c.first));
    return pcl_qpu_compute(c.operation, x, pcl_select_value(s, LLVMGetOperand(inst, 1 - c.first)));
  }
  const pcl_qpu_op op = pcl_select_op(s, LLVMGetOperand(inst, 0));
  if (op.kind == PCL_QPU_COMPUTE && op.operation < PCL_VC4_MUL_NOP) return op;
  pcl_qpu_value *x = pcl_select_value(s, LLVMGetOperand(inst, 0));
  return pcl_qpu_compute(PCL_VC4_OR, x, x);
}

static pcl_qpu_op describe_mask_test(pcl_selector *s, pcl_qpu_value *mask, uint8_t condition) {
  switch (condition) {
    case PCL_VC4_IF_NOT_Z:
    case PCL_VC4_IF_N: return pcl_qpu_compute(PCL_VC4_OR, mask, mask);
    case PCL_VC4_IF_C: return pcl_qpu_compute(PCL_VC4_ADD, mask, mask);
    case PCL_VC4_IF_NOT_C: return pcl_qpu_compute(PCL_VC4_SUB, mask, pcl_select_constant(s, 1));
    default: return pcl_qpu_compute(PCL_VC4_NOT, mask, mask);
  }
}

// This may itself change the flags.
static pcl_qpu_op describe_test(pcl_selector *s, LLVMValueRef truth, uint8_t condition) {
  if (!is_simple(s, truth) || condition_of(s, truth) != condition)
    return describe_mask_test(s, pcl_select_value(s, truth), condition);
  while (!pcl_is_comparison(truth)) truth = LLVMGetOperand(truth, 0);
  return describe_comparison(s, truth);
}

static void append_test(pcl_selector *s, pcl_qpu_op op, uint8_t guard) {
  op.sets_flags = true;
  op.condition = guard;
  pcl_qpu_append(s->function, s->block, op);
}

static pcl_qpu_op describe_join_of_masks(pcl_selector *s, junction j) {
  pcl_qpu_value *first = pcl_select_value(s, j.first);
  return pcl_qpu_compute(j.is_or ? PCL_VC4_OR : PCL_VC4_AND, first, pcl_select_value(s, j.second));
}

// A comparison may become a mask on the way, so the condition is asked for, and met by testing that mask.
static void set_flags(pcl_selector *s, LLVMValueRef truth, uint8_t condition) {
  if (is_mask(s, truth) || is_simple(s, truth) || condition_of(s, truth) != condition) {
    append_test(s, describe_test(s, truth, condition), PCL_VC4_ALWAYS);
    return;
  }
  if (is_negation(truth)) {
    set_flags(s, LLVMGetOperand(truth, 0), pcl_qpu_opposite(condition));
    return;
  }
  const junction j = ordered_junction(s, truth);
  if (is_mask(s, j.first)) {
    append_test(s, describe_join_of_masks(s, j), PCL_VC4_ALWAYS);
    return;
  }
  const pcl_qpu_op second = describe_test(s, j.second, condition);
  set_flags(s, j.first, condition);
  append_test(s, second, j.is_or ? pcl_qpu_opposite(condition) : condition);
}

uint8_t pcl_select_flags(pcl_selector *s, LLVMValueRef truth) {
  if (s->in_flags == truth) return s->flags_condition;
  if (!is_mask(s, truth) && is_negation(truth)) return pcl_qpu_opposite(pcl_select_flags(s, LLVMGetOperand(truth, 0)));
  const uint8_t condition = condition_of(s, truth);
  set_flags(s, truth, condition);
  s->in_flags = truth;
  return s->flags_condition = condition;
}

static pcl_qpu_value *choose(pcl_selector *s, LLVMValueRef truth, pcl_qpu_op op, pcl_qpu_value *otherwise,
                             bool negates) {
  op.condition = pcl_select_flags(s, truth);
  if (negates) op.condition = pcl_qpu_opposite(op.condition);
  op.inputs[PCL_QPU_KEPT] = otherwise;
  return pcl_select_define(s, op);
}

pcl_qpu_value *pcl_select_mask(pcl_selector *s, LLVMValueRef truth) {
  const junction j = read_junction(truth);
  if (j.first && is_mask(s, j.first) && is_mask(s, j.second)) return pcl_select_define(s, describe_join_of_masks(s, j));
  if (is_negation(truth) && is_mask(s, LLVMGetOperand(truth, 0)))
    return pcl_select_define(s, describe_mask_test(s, pcl_select_value(s, LLVMGetOperand(truth, 0)), PCL_VC4_IF_Z));
  if (j.first && (is_mask(s, j.first) || is_mask(s, j.second))) {
    const junction sorted = ordered_junction(s, truth);
    pcl_qpu_value *mask = pcl_select_value(s, sorted.second);
    return choose(s, sorted.first, pcl_select_op(s, pcl_qpu_truth(s->job, j.is_or)), mask, !j.is_or);
  }
  return choose(s, truth, pcl_select_op(s, pcl_qpu_truth(s->job, true)), pcl_select_constant(s, 0), false);
}

pcl_qpu_value *pcl_select_choice(pcl_selector *s, LLVMValueRef truth, LLVMValueRef if_true, LLVMValueRef if_false) {
  if (LLVMIsNull(if_false) && is_mask(s, truth))
    return pcl_select_define(s, describe_join_of_masks(s, (junction){truth, if_true, false}));
  const bool negates = pcl_is_left_for_user(s, if_false) && !pcl_is_left_for_user(s, if_true);
  pcl_qpu_value *kept = pcl_select_value(s, negates ? if_true : if_false);
  return choose(s, truth, pcl_select_op(s, negates ? if_false : if_true), kept, negates);
}
