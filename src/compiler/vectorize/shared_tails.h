// A region holds all that can follow its barrier, so barriers under conditions would each copy the rest of the kernel.
#ifndef PCL_COMPILER_VECTORIZE_SHARED_TAILS_H_
#define PCL_COMPILER_VECTORIZE_SHARED_TAILS_H_

#include "src/compiler/passes/unit.h"

// Adds a barrier where the paths from many barriers have met and the whole group comes by.
void pcl_cut_shared_tails(pcl_unit *unit);

#endif  // PCL_COMPILER_VECTORIZE_SHARED_TAILS_H_
