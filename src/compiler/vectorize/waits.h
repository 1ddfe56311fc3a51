// A sub-group may wait in a loop for another one of its group, which must then get its turn.
#ifndef PCL_COMPILER_VECTORIZE_WAITS_H_
#define PCL_COMPILER_VECTORIZE_WAITS_H_

#include "src/compiler/passes/unit.h"

// Puts a yield at the end of each loop that may be such a wait. Returns whether there is any.
bool pcl_yield_in_waits(pcl_unit *unit);

#endif  // PCL_COMPILER_VECTORIZE_WAITS_H_
