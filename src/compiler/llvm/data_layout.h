// What LLVM's C API cannot do to a target machine.
#ifndef PCL_COMPILER_LLVM_DATA_LAYOUT_H_
#define PCL_COMPILER_LLVM_DATA_LAYOUT_H_

#include <llvm-c/TargetMachine.h>

LLVM_C_EXTERN_C_BEGIN

// Appends rules such as "-v128:128" to the machine's data layout, which it imposes on every module that it emits.
void pcl_amend_data_layout(LLVMTargetMachineRef machine, const char *rules);

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_DATA_LAYOUT_H_
