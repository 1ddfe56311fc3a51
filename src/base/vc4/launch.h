// The ABI between the VideoCore IV device and generated code.
#ifndef PCL_BASE_VC4_LAUNCH_H_
#define PCL_BASE_VC4_LAUNCH_H_

#include <stdint.h>

#include "src/base/kernel_table.h"

enum { PCL_VC4_MAX_WORK_GROUP_SIZE = 256 };

// The launch block is followed by a pcl_span for each argument, and then by these. The code reaches no global memory
// outside the spans, so each has room for a word at least, even that of a null argument.
enum { PCL_VC4_VARIABLES_SPAN, PCL_VC4_PRINTF_SPAN, PCL_VC4_EXTRA_SPANS };

static inline uint32_t pcl_vc4_span_offset(const pcl_kernel_info *kernel, uint32_t span) {
  return kernel->block_size + (span * 2 * (uint32_t)sizeof(uint64_t));
}

// A program's uniforms. Like a thread of the CPU, each program runs whole groups: [first_group, end_group), which may
// be empty. Program 0 raises the interrupt once all have ended. Addresses are bus addresses, and no allocation crosses
// 2^31. The code is position-independent, starts at its first byte and holds its constants.
typedef struct pcl_vc4_uniforms {
  uint32_t block;
  uint32_t first_group, end_group;
  uint32_t local_memory, local_memory_size;  // the program's own, for `local` arguments; a word at least
  uint32_t scratch;                          // the program's own
  uint32_t program, program_count;
  uint32_t code;
  uint32_t prefetched[2];  // a QPU reads ahead
} pcl_vc4_uniforms;

#endif  // PCL_BASE_VC4_LAUNCH_H_
