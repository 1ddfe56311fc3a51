// The atomic operations on integers whose operands can be combined first, in any order.
#ifndef PCL_COMPILER_SUPPORT_ATOMICS_H_
#define PCL_COMPILER_SUPPORT_ATOMICS_H_

#include "src/compiler/support/ir.h"

typedef struct pcl_combiner {
  LLVMAtomicRMWBinOp atomic;
  LLVMOpcode op;
  const char *intrinsic;  // if there is no opcode
  const char *reduction;
  bool is_idempotent;
  bool neutral_is_ones, neutral_flips_sign;
} pcl_combiner;

// NULL for any other instruction.
const pcl_combiner *pcl_combiner_of(LLVMValueRef inst);
const pcl_combiner *pcl_combiner_reduced_by(LLVMValueRef call);

// Two operands as one; scalars or vectors.
LLVMValueRef pcl_build_combined(pcl_job *job, const pcl_combiner *c, LLVMValueRef a, LLVMValueRef b);

// The operand that changes nothing.
LLVMValueRef pcl_neutral_of(const pcl_combiner *c, LLVMTypeRef type);

// Whether `inst` is an atomic operation that orders nothing, and whose result is not used.
bool pcl_is_blind_update(LLVMValueRef inst);

#endif  // PCL_COMPILER_SUPPORT_ATOMICS_H_
