// -cl-portablecl-same-bits: results that do not depend on the processor.
#ifndef PCL_COMPILER_PASSES_SAME_BITS_H_
#define PCL_COMPILER_PASSES_SAME_BITS_H_

#include "src/compiler/passes/unit.h"

// On a kernel that was built with the option.
#define PCL_SAME_BITS_ATTRIBUTE "pcl-same-bits"

// Before pcl_define_arithmetic: if the kernel asks for it and is for a CPU, sets unit->has_same_bits, takes from the
// unit's target the arithmetic that only some have, and makes conversions saturate.
void pcl_adopt_same_bits(pcl_unit *unit, LLVMValueRef kernel);

// After inlining and before any optimisation: fixes estimates, the bits of NaNs and the order of zeros.
void pcl_settle_open_results(pcl_unit *unit);

#endif  // PCL_COMPILER_PASSES_SAME_BITS_H_
