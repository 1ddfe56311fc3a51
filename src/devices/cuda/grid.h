// From a range to CUDA's blocks and threads.
#ifndef PCL_DEVICES_CUDA_GRID_H_
#define PCL_DEVICES_CUDA_GRID_H_

#include "src/devices/cuda/variant.h"

enum {
  PCL_CUDA_LOCAL_MEMORY_SIZE = 48 << 10,  // what every card gives a block without being asked
  PCL_BLOCK_SHAPE_COUNT = 4,
};

// A way to run a launch.
typedef struct pcl_cuda_choice {
  const pcl_cuda_variant *variant;
  uint32_t shape;  // of the blocks, where the code takes any; zero is the best guess
} pcl_cuda_choice;

// See pcl_device_ops.choose_local_size.
void pcl_choose_cuda_local_size(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header);

// Whether the variant serves the launch, and its groups fit a block.
bool pcl_cuda_variant_serves(const pcl_cuda_variant *variant, const pcl_launch *launch);

// Whether an earlier shape gives the launch the same blocks.
bool pcl_is_repeated_shape(pcl_cuda_choice choice, const pcl_launch_header *header);

// Issues the launch. If the kernel prints, this also waits for it and prints.
cl_int pcl_launch_on_card(pcl_cuda_choice choice, const pcl_launch *launch, pcl_text *log);

void pcl_close_cuda_printing(void);

#endif  // PCL_DEVICES_CUDA_GRID_H_
