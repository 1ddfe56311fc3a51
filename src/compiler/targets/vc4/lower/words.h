// Numbers as the 32-bit words that registers hold.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_WORDS_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_WORDS_H_

#include "src/compiler/targets/vc4/lower/primitives.h"

enum { PCL_QPU_WORD_BITS = 32, PCL_QPU_WORD_BYTES = 4 };

static inline LLVMTypeRef pcl_qpu_word_type(const pcl_job *job) { return LLVMInt32TypeInContext(job->context); }

static inline LLVMValueRef pcl_qpu_truth(const pcl_job *job, bool value) {
  return LLVMConstInt(LLVMInt1TypeInContext(job->context), value, false);
}

// Of an integer or a floating-point type.
unsigned pcl_qpu_bits_of(LLVMTypeRef type);

// The same bits as an integer.
LLVMValueRef pcl_qpu_build_bits(pcl_job *job, LLVMValueRef number);

// The word of a number that starts at that byte, filled up with zeros.
LLVMValueRef pcl_qpu_build_word_at(pcl_job *job, LLVMValueRef number, unsigned byte);

// `integer` with `word` or-ed in from that byte on.
LLVMValueRef pcl_qpu_build_with_word(pcl_job *job, LLVMValueRef integer, LLVMValueRef word, unsigned byte);

// How many of an integer's low bits may be ones, in any lane.
unsigned pcl_qpu_active_bits(LLVMValueRef integer);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_WORDS_H_
