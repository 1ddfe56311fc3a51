// Tells the user how a kernel is vectorised, and which lines cost it speed.
#ifndef PCL_COMPILER_VECTORIZE_EXPLAIN_H_
#define PCL_COMPILER_VECTORIZE_EXPLAIN_H_

#include "src/compiler/vectorize/group_loops.h"

// Appends to the job's log. The regions are ready to be widened.
void pcl_explain(pcl_unit *unit, const pcl_regions *regions, const pcl_tiling *tilings, bool is_serial);

#endif  // PCL_COMPILER_VECTORIZE_EXPLAIN_H_
