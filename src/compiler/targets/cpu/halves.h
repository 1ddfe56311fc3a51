// Conversions of `half`, from operations on words and floats. Each takes a scalar or a vector, and needs no denormal
// float.
#ifndef PCL_COMPILER_TARGETS_CPU_HALVES_H_
#define PCL_COMPILER_TARGETS_CPU_HALVES_H_

#include "src/compiler/support/ir.h"

LLVMValueRef pcl_build_half_to_float(pcl_job *job, LLVMValueRef half);
LLVMValueRef pcl_build_float_to_half(pcl_job *job, LLVMValueRef single);

// As the half's value, except that a denormal one gives a denormal float.
LLVMValueRef pcl_build_float_of_same_class(pcl_job *job, LLVMValueRef half);

// Loads, stores, picks and passes them as integers. Some back ends would keep them in floats, and call to convert them.
void pcl_move_halves_as_bits(pcl_job *job, LLVMValueRef function);

#endif  // PCL_COMPILER_TARGETS_CPU_HALVES_H_
