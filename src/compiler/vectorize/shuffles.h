// Moving elements between registers.
#ifndef PCL_COMPILER_VECTORIZE_SHUFFLES_H_
#define PCL_COMPILER_VECTORIZE_SHUFFLES_H_

#include "src/compiler/support/ir.h"

enum { PCL_ANY_ELEMENT = -1, PCL_MAX_SHUFFLE = 2048 };

// Picks `count` elements of `a` followed by `b`, which may be NULL.
LLVMValueRef pcl_shuffle(pcl_job *job, LLVMValueRef a, LLVMValueRef b, const int *picks, int count);

// The elements [first, first + count); those past the end are undefined.
LLVMValueRef pcl_slice(pcl_job *job, LLVMValueRef vector, int first, int count);

// Joins vectors of one type, overwriting `parts`. The result is padded to a power of two of them.
LLVMValueRef pcl_concatenate(pcl_job *job, LLVMValueRef *parts, int count);

// From `count` registers, a power of two, that hold records of `count` fields, to a register for each field.
void pcl_deinterleave(pcl_job *job, LLVMValueRef *registers, int count);
void pcl_interleave(pcl_job *job, LLVMValueRef *registers, int count);

// Transposes each 4 by 4 block of four registers. No element leaves its group of four, which is cheap everywhere.
void pcl_transpose_quads(pcl_job *job, LLVMValueRef registers[4]);

#endif  // PCL_COMPILER_VECTORIZE_SHUFFLES_H_
