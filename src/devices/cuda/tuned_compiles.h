// Compiling a kernel's forms in the background, several at once where there are threads to spare.
#ifndef PCL_DEVICES_CUDA_TUNED_COMPILES_H_
#define PCL_DEVICES_CUDA_TUNED_COMPILES_H_

#include "src/devices/cuda/executable.h"

typedef struct pcl_tuned_compiles pcl_tuned_compiles;

// Under the kernel's lock. Begins its search, with the steady key. NULL without memory.
pcl_tuned_compiles *pcl_plan_tuned_compiles(const pcl_launch *launch);

// With no lock held. Each form enters the search's contest as it becomes ready.
void pcl_start_tuned_compiles(pcl_tuned_compiles *compiles);

#endif  // PCL_DEVICES_CUDA_TUNED_COMPILES_H_
