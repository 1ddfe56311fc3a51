// The values that --specialise names, as parts of a variant's key.
#ifndef PCL_TOOLS_CC_SPECIALISATION_H_
#define PCL_TOOLS_CC_SPECIALISATION_H_

#include "src/devices/common/key.h"

// Of "KERNEL:NAME=VALUE,...". Ends the program if the table has no such kernel.
const pcl_kernel_info *specialised_kernel(const char *specialisation, const pcl_kernel_table *table);

// Adds its values to the key. Ends the program if one is wrong.
void specialise(const char *specialisation, const pcl_kernel_info *kernel, pcl_key *key);

#endif  // PCL_TOOLS_CC_SPECIALISATION_H_
