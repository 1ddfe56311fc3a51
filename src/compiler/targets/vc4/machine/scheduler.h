// What the files of the scheduler share. It fills one instruction after another, and gives each result its place as it
// goes, since only then is it known whether an accumulator will do and which reads clash.
#ifndef PCL_COMPILER_TARGETS_VC4_MACHINE_SCHEDULER_H_
#define PCL_COMPILER_TARGETS_VC4_MACHINE_SCHEDULER_H_

#include "src/compiler/targets/vc4/machine/dependencies.h"
#include "src/compiler/targets/vc4/machine/registers.h"

typedef struct pcl_scheduler {
  pcl_job *job;
  pcl_qpu_function *function;
  pcl_qpu_registers registers;
  pcl_qpu_ranges ranges;
  pcl_qpu_positions *uses;  // by a value's number, in the block
  int *uses_left;

  pcl_qpu_block *block;
  pcl_qpu_node *nodes;
  int first;      // the first position that is not done
  int *pressure;  // from there on, if the rest keep their order
  pcl_qpu_positions ready;
  pcl_qpu_bundle bundle;
} pcl_scheduler;

// place_ops.c
// Adds the op to the bundle and gives its result a place. Fails if that is not possible now.
bool pcl_qpu_place_op(pcl_scheduler *s, int position);
// Whether `op` is the last that needs the value.
bool pcl_qpu_dies_in(const pcl_scheduler *s, const pcl_qpu_value *value, const pcl_qpu_op *op);

// helper_moves.c. Each may add a move to the bundle, and says whether it did.
// Towards having the op's operands, or the place of its result, as it needs them.
bool pcl_qpu_help_op(pcl_scheduler *s, const pcl_qpu_op *op);
// Of an operand that the bundle reads anyway to an accumulator, so that later ops can pair.
bool pcl_qpu_cache_operand(pcl_scheduler *s);
// Of a value that only this accumulator holds to a register.
bool pcl_qpu_save_accumulator(pcl_scheduler *s, int accumulator);

// copies.c: appends the block's copies to its code, once every value has its home.
void pcl_qpu_emit_copies(pcl_job *job, pcl_qpu_block *block);

#endif  // PCL_COMPILER_TARGETS_VC4_MACHINE_SCHEDULER_H_
