// The container that LLVM's bitcode is written in: records of numbers, in nested blocks.
#ifndef PCL_COMPILER_INTERMEDIATE_SPIR_BITSTREAM_H_
#define PCL_COMPILER_INTERMEDIATE_SPIR_BITSTREAM_H_

#include "src/compiler/support/job.h"

typedef struct pcl_bit_record {
  uint64_t block, outer_block;  // their kinds; zero outside any
  uint64_t code;
  const uint64_t *operands;  // without a blob
  size_t count;
} pcl_bit_record;

// Visits each record of the first module's blocks. Ends the job if one overruns its block, or a block its length.
void pcl_walk_bitstream(pcl_job *job, pcl_bytes bitcode, void (*visit)(void *visitor, const pcl_bit_record *record),
                        void *visitor);

_Noreturn void pcl_reject_bitcode(pcl_job *job, const char *problem);

#endif  // PCL_COMPILER_INTERMEDIATE_SPIR_BITSTREAM_H_
