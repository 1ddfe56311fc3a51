// Replaces what a QPU cannot do with simpler operations, or with calls of routines.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_EXPAND_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_EXPAND_H_

#include "src/compiler/targets/vc4/lower/words.h"

// Each builds the replacement of an instruction, which may need expanding in turn, or returns NULL.
LLVMValueRef pcl_qpu_expand_integers(pcl_job *job, LLVMValueRef inst);
LLVMValueRef pcl_qpu_expand_floats(pcl_job *job, LLVMValueRef inst);

// Helpers of both.

static inline LLVMValueRef pcl_qpu_build_comparison(pcl_job *job, LLVMIntPredicate predicate, LLVMValueRef x,
                                                    int64_t y) {
  return LLVMBuildICmp(job->builder, predicate, x, pcl_integer(LLVMTypeOf(x), y), "");
}

// The highest value of a type, or its lowest.
LLVMValueRef pcl_qpu_build_extreme(pcl_job *job, LLVMTypeRef type, bool is_signed, bool is_highest);

// `value`, negated where `sign` is negative.
LLVMValueRef pcl_qpu_build_with_sign(pcl_job *job, LLVMValueRef value, LLVMValueRef sign);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_EXPAND_H_
