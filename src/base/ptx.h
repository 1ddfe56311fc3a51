// The ABI between the NVIDIA device and the PTX made for it. A kernel takes the launch block and a pcl_ptx_extras.
#ifndef PCL_BASE_PTX_H_
#define PCL_BASE_PTX_H_

#include <stdint.h>

#define PCL_PTX_ENTRY "portablecl_kernel"

enum {
  PCL_PTX_WARP_SIZE = 32,
  PCL_PTX_MAX_GROUP_SIZE = 1024,
  PCL_PTX_MAX_FREE_BLOCK = 256,  // threads, where the device chooses
  PCL_PTX_MAX_BLOCKS = 65535,    // in a grid's second and third dimensions
  PCL_PTX_MAX_FORMS = 8,
};

typedef struct pcl_ptx_extras {
  uint64_t first_block[3];  // a range that is too large for one grid takes several
  uint64_t printf_buffer;
  uint32_t group_memory;  // a group's share of the dynamic shared memory: its variables, then its `local` arguments
  uint32_t zero;          // which the driver's compiler cannot know
} pcl_ptx_extras;

// How to launch the code that follows it in pcl_code.object.
typedef struct pcl_ptx_traits {
  uint32_t items[2];  // work-items in each thread, along x and y
  // Work-groups, along x, in each block, which is a line of threads. Zero if the kernel cannot tell how it is grouped:
  // blocks may then have any shape, and need not divide the range.
  uint32_t groups;
  uint32_t variables_size;  // in local memory, for each group
  uint32_t prints;
  uint32_t awaits_predecessor;  // itself, so it may be started before the stream's last kernel has quite ended
} pcl_ptx_traits;

#endif  // PCL_BASE_PTX_H_
