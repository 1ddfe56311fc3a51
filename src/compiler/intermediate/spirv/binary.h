// The words of a SPIR-V module, cut into instructions.
#ifndef PCL_COMPILER_INTERMEDIATE_SPIRV_BINARY_H_
#define PCL_COMPILER_INTERMEDIATE_SPIRV_BINARY_H_

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

#include "src/compiler/support/job.h"

typedef struct pcl_spv_instruction {
  SpvOp op;
  uint32_t position;            // of its first word
  uint32_t type_id, result_id;  // or zero
  uint32_t count;
  const uint32_t *operands;  // the words after those
} pcl_spv_instruction;

typedef struct pcl_spv_binary {
  const uint32_t *words;  // in the host's byte order
  size_t word_count;
  uint32_t generator;  // the producer's number in Khronos's registry
  const pcl_spv_instruction *instructions, *end;
} pcl_spv_binary;

// Fails if the header or an instruction's length or result is wrong.
pcl_spv_binary pcl_spv_split(pcl_job *job, pcl_bytes bytes);

// Each lists one of Khronos's enumerations as "NUMBER NAME NUMBER NAME ...". BUILD takes them from the grammar.
extern const char pcl_spv_Op_names[], pcl_spv_BuiltIn_names[], pcl_spv_Capability_names[];
extern const char pcl_spv_ExecutionMode_names[], pcl_spv_ExecutionModel_names[], pcl_spv_StorageClass_names[];
extern const char pcl_spv_OpenCL_std_names[];

// The number itself if the list lacks it.
const char *pcl_spv_name(pcl_job *job, const char *names, uint32_t number);

#endif  // PCL_COMPILER_INTERMEDIATE_SPIRV_BINARY_H_
