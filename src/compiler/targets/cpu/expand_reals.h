// Operations on floats and doubles, from simpler ones. Each takes a scalar or a vector.
#ifndef PCL_COMPILER_TARGETS_CPU_EXPAND_REALS_H_
#define PCL_COMPILER_TARGETS_CPU_EXPAND_REALS_H_

#include "src/compiler/support/ir.h"

static inline bool pcl_is_of(LLVMValueRef value, LLVMTypeKind kind) {
  return LLVMGetTypeKind(pcl_element_type(LLVMTypeOf(value))) == kind;
}

// `element`, with as many lanes as `value` has.
LLVMTypeRef pcl_shaped_like(LLVMValueRef value, LLVMTypeRef element);

// In the module of the call.
LLVMValueRef pcl_declare_beside(LLVMValueRef call, const char *name, LLVMTypeRef type);

// What replaces the instruction, or NULL unless it calls an intrinsic that `lacks` names.
LLVMValueRef pcl_expand_real_call(pcl_job *job, LLVMValueRef call, unsigned lacks);

// The float that rounds to the same half as the double does.
LLVMValueRef pcl_build_odd_float(pcl_job *job, LLVMValueRef whole);

#endif  // PCL_COMPILER_TARGETS_CPU_EXPAND_REALS_H_
