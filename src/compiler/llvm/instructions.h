// What LLVM's C API cannot do to an instruction.
#ifndef PCL_COMPILER_LLVM_INSTRUCTIONS_H_
#define PCL_COMPILER_LLVM_INSTRUCTIONS_H_

#include <llvm-c/Core.h>

LLVM_C_EXTERN_C_BEGIN

// LLVMSetFastMathFlags only ever adds flags.
void pcl_clear_fast_math_flags(LLVMValueRef inst);

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_INSTRUCTIONS_H_
