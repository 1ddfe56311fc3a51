// Our copy of LLVM starts on demand and is never torn down.
#ifndef PCL_COMPILER_LLVM_LIFETIME_H_
#define PCL_COMPILER_LLVM_LIFETIME_H_

// Runs LLVM's constructors and registers the back ends that were linked in. Call it once, before any other LLVM
// function.
void pcl_start_llvm(void);

// How many locks LLVM holds on this thread, and static variables it is initialising.
extern _Thread_local unsigned pcl_llvm_critical_depth;

#endif  // PCL_COMPILER_LLVM_LIFETIME_H_
