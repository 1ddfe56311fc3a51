// pow(x, 2) and its like, which programs often write for a product.
#ifndef PCL_COMPILER_BUILTINS_LITERAL_POWERS_H_
#define PCL_COMPILER_BUILTINS_LITERAL_POWERS_H_

#include "src/compiler/support/job.h"

// If `function` is pow or pown, replaces each call whose exponent is a small whole literal with multiplications. Only
// literals count, so that results do not depend on what a variant knows of the arguments. `may_truncate` is for a
// target that may round toward zero.
void pcl_expand_literal_powers(pcl_job *job, LLVMValueRef function, bool may_truncate);

#endif  // PCL_COMPILER_BUILTINS_LITERAL_POWERS_H_
