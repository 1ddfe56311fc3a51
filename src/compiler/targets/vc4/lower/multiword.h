// Arithmetic on integers that are lists of words, the lowest first.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_MULTIWORD_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_MULTIWORD_H_

#include "src/compiler/targets/vc4/lower/words.h"

// Bits of the last word beyond `bits` are arbitrary.
typedef struct pcl_multiword {
  LLVMValueRef *words;
  unsigned count, bits;
} pcl_multiword;

// With words yet to be set.
pcl_multiword pcl_new_multiword(pcl_job *job, unsigned bits);

// Cuts it, or extends it. Extended, it has no arbitrary bits.
pcl_multiword pcl_resize_multiword(pcl_job *job, pcl_multiword x, unsigned bits, bool is_signed);

// Any binary operation but a division.
pcl_multiword pcl_combine_multiwords(pcl_job *job, LLVMOpcode op, pcl_multiword x, pcl_multiword y);

LLVMValueRef pcl_compare_multiwords(pcl_job *job, LLVMIntPredicate predicate, pcl_multiword x, pcl_multiword y);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_MULTIWORD_H_
