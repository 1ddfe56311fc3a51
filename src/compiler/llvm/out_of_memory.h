// A hook that LLVM's C API lacks.
#ifndef PCL_COMPILER_LLVM_OUT_OF_MEMORY_H_
#define PCL_COMPILER_LLVM_OUT_OF_MEMORY_H_

#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// Has LLVM and Clang call `handler`, which must not return, when an allocation fails. The application's own C++
// allocations are not affected, since our copy of the C++ library is private.
void pcl_install_out_of_memory_handler(void (*handler)(void *unused, const char *reason, bool is_crash));

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_OUT_OF_MEMORY_H_
