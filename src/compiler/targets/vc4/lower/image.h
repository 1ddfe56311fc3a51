// The start of a kernel's image, which holds its constants.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_IMAGE_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_IMAGE_H_

#include "src/compiler/passes/unit.h"

// This many bytes come first, and are left for a jump to the code.
enum { PCL_QPU_JUMP_BYTES = 32 };

typedef struct pcl_qpu_image {
  pcl_job *job;
  uint8_t *bytes;
  uint32_t size, capacity;
  uint32_t variables_end;
  pcl_map offsets;
} pcl_qpu_image;

// Places the module's variables.
pcl_qpu_image pcl_qpu_begin_image(pcl_unit *unit);

uint32_t pcl_qpu_offset_of_variable(const pcl_qpu_image *image, LLVMValueRef variable);

// Of a word for each lane. `key` stands for the words, so that they are placed once.
uint32_t pcl_qpu_offset_of_table(pcl_qpu_image *image, const void *key, const uint32_t *words);

// Returns the offset of that many more bytes, which are zeros.
uint32_t pcl_qpu_extend_image(pcl_qpu_image *image, uint64_t size, uint64_t alignment);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_IMAGE_H_
