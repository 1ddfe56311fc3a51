// Rewrites addresses so that their shapes show.
#ifndef PCL_COMPILER_VECTORIZE_ADDRESSES_H_
#define PCL_COMPILER_VECTORIZE_ADDRESSES_H_

#include "src/compiler/vectorize/shapes.h"

// Makes each address (base + what a row shares) + what differs by lane + a constant. Index arithmetic that cannot
// overflow is widened first, so that a sign extension no longer hides a stride. Leaves `shapes` out of date.
void pcl_split_addresses(const pcl_shapes *shapes);

#endif  // PCL_COMPILER_VECTORIZE_ADDRESSES_H_
