// One NaN for all arithmetic, since processors differ in the sign and payload that they give.
#ifndef PCL_COMPILER_PASSES_CANONICAL_NANS_H_
#define PCL_COMPILER_PASSES_CANONICAL_NANS_H_

#include "src/compiler/support/ir.h"

// Wherever the bits of a computed NaN can be seen, they are those of the positive quiet NaN with no payload. Values
// that are only moved keep their bits, since kernels carry integers in floats.
void pcl_make_nans_canonical(pcl_job *job, LLVMValueRef function);

#endif  // PCL_COMPILER_PASSES_CANONICAL_NANS_H_
