// From what one work-item does to a function that runs whole work-groups, a tile of work-items at a time.
#ifndef PCL_COMPILER_VECTORIZE_VECTORIZE_H_
#define PCL_COMPILER_VECTORIZE_VECTORIZE_H_

#include "src/compiler/passes/unit.h"

// Makes the scalar kernel of a new unit, and from that a pcl_kernel_entry of that name, which it returns. Values still
// pass through variables. Fills all of `out` but the object.
LLVMValueRef pcl_vectorize(pcl_unit *unit, pcl_bytes bitcode, const char *name, pcl_code *out);

#endif  // PCL_COMPILER_VECTORIZE_VECTORIZE_H_
