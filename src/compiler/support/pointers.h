// What a pointer is made of, and what an instruction does with one.
#ifndef PCL_COMPILER_SUPPORT_POINTERS_H_
#define PCL_COMPILER_SUPPORT_POINTERS_H_

#include "src/compiler/support/ir.h"

typedef struct pcl_term {
  LLVMValueRef index;
  int64_t scale;
} pcl_term;

// A getelementptr as base + constant + the sum of index * scale, in bytes.
typedef struct pcl_address_sum {
  LLVMValueRef base;
  int64_t constant;
  pcl_term *terms;
  unsigned term_count;
} pcl_address_sum;

pcl_address_sum pcl_read_gep(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef gep);

// `start` plus all of the sum but its base, in the type of `start`, which must not overflow.
LLVMValueRef pcl_build_sum(pcl_job *job, pcl_address_sum sum, LLVMValueRef start);

// Removes the constant offsets at the end of `pointer` and adds them to *offset.
LLVMValueRef pcl_strip_constant_offsets(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset);

// What `pointer` is derived from by offsets, casts and stepping in a loop.
LLVMValueRef pcl_root_of(LLVMValueRef pointer);

// The address of a load, store or atomic operation; NULL for anything else.
LLVMValueRef pcl_address_of(LLVMValueRef inst);
unsigned pcl_address_operand(LLVMValueRef access);
LLVMTypeRef pcl_accessed_type(LLVMValueRef access);
unsigned pcl_space_of(LLVMValueRef pointer);

// A load or store of one ordinary scalar, which is not an atomic operation between threads.
bool pcl_is_plain_access(LLVMValueRef inst);

// Whether a plain access is volatile in memory that other threads see, so that it must keep its place among others.
bool pcl_is_signal(LLVMValueRef access);

// The alignment of an address that lies `offset` bytes from one with `alignment`.
unsigned pcl_alignment_at(unsigned alignment, int64_t offset);

#endif  // PCL_COMPILER_SUPPORT_POINTERS_H_
