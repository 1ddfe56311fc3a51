// Arithmetic that an instruction set lacks.
#ifndef PCL_COMPILER_TARGETS_CPU_EXPAND_ARITHMETIC_H_
#define PCL_COMPILER_TARGETS_CPU_EXPAND_ARITHMETIC_H_

#include "src/compiler/support/ir.h"

enum {
  PCL_LACKS_ROUNDING = 1 << 0,  // to whole numbers
  PCL_LACKS_MIN_MAX = 1 << 1,   // that ignore a NaN
  PCL_LACKS_DOUBLE_TO_HALF = 1 << 2,
  PCL_LACKS_FLOAT_TO_HALF = 1 << 3,  // and back
  PCL_LACKS_FMA = 1 << 4,
  PCL_LACKS_LIBRARY_FMA = 1 << 5,  // the C library's is wrong too
  PCL_LACKS_HALVES = PCL_LACKS_DOUBLE_TO_HALF | PCL_LACKS_FLOAT_TO_HALF,
};

// Spells it out. LLVM would call a function for each lane, and not every system's libraries have those. Run it last.
void pcl_expand_arithmetic(pcl_job *job, LLVMValueRef function, unsigned lacks);

#endif  // PCL_COMPILER_TARGETS_CPU_EXPAND_ARITHMETIC_H_
