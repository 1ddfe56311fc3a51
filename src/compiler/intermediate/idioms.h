// A producer's optimiser rewrites indices and counters in ways that suit one work-item, and hide from the vectoriser
// how an index differs between lanes.
#ifndef PCL_COMPILER_INTERMEDIATE_IDIOMS_H_
#define PCL_COMPILER_INTERMEDIATE_IDIOMS_H_

#include "src/compiler/support/ir.h"

// Takes a verified function, and writes such arithmetic as its source would have had it.
void pcl_restore_idioms(pcl_job *job, LLVMValueRef function);

#endif  // PCL_COMPILER_INTERMEDIATE_IDIOMS_H_
