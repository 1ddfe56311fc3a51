// What the files of instruction selection share. A truth value is in the flags, or in a register as 0 or -1.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_SELECTOR_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_SELECTOR_H_

#include "src/compiler/support/flow.h"
#include "src/compiler/targets/vc4/lower/primitives.h"
#include "src/compiler/targets/vc4/machine/function.h"

typedef struct pcl_selector {
  pcl_job *job;
  pcl_qpu_function *function;
  pcl_flow flow;
  pcl_qpu_block *block;
  pcl_map values;  // lacks the instructions that are left for their users to do
  pcl_map constants;
  pcl_qpu_block constant_loads;  // for the start of the program
  LLVMValueRef in_flags;
  uint8_t flags_condition;  // under which `in_flags` holds
} pcl_selector;

// select.c
pcl_qpu_value *pcl_select_value(pcl_selector *s, LLVMValueRef value);
pcl_qpu_value *pcl_select_constant(pcl_selector *s, uint32_t bits);
// An op that gives the value: its own if it was left for its user, else a move.
pcl_qpu_op pcl_select_op(pcl_selector *s, LLVMValueRef value);
pcl_qpu_value *pcl_select_define(pcl_selector *s, pcl_qpu_op op);

static inline bool pcl_is_left_for_user(const pcl_selector *s, LLVMValueRef value) {
  return LLVMIsAInstruction(value) && !pcl_map_get(&s->values, value);
}

static inline pcl_qpu_op pcl_qpu_compute(pcl_vc4_operation operation, pcl_qpu_value *x, pcl_qpu_value *y) {
  return (pcl_qpu_op){.kind = PCL_QPU_COMPUTE, .operation = (uint8_t)operation, .inputs = {x, y}};
}

// select_flags.c
bool pcl_is_comparison(LLVMValueRef value);
// An `and`, an `or` or a negation of truth values.
bool pcl_is_logic(LLVMValueRef value);
// Returns the condition under which it is true.
uint8_t pcl_select_flags(pcl_selector *s, LLVMValueRef truth);
pcl_qpu_value *pcl_select_mask(pcl_selector *s, LLVMValueRef truth);
pcl_qpu_value *pcl_select_choice(pcl_selector *s, LLVMValueRef truth, LLVMValueRef if_true, LLVMValueRef if_false);

// select_units.c: the primitives that use more than the ALUs. NULL if there is no result.
pcl_qpu_value *pcl_select_unit(pcl_selector *s, LLVMValueRef call);

// select_blocks.c: makes the function's blocks, without ops.
void pcl_select_blocks(pcl_selector *s);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_SELECTOR_H_
