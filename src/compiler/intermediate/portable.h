// What makes a module from another compiler a portable module.
#ifndef PCL_COMPILER_INTERMEDIATE_PORTABLE_H_
#define PCL_COMPILER_INTERMEDIATE_PORTABLE_H_

#include "src/compiler/compiler.h"
#include "src/compiler/support/ir.h"

// Code generation gives each part of a value a register.
enum { PCL_MAX_VALUE_PARTS = 4096 };

// Gives the module Clang's target and data layout. Fails unless `language` is NULL or has addresses of that width.
void pcl_set_portable_target(pcl_job *job, LLVMModuleRef module, uint32_t address_bits, const pcl_language *language);

// Fails with the verifier's complaint, if it has one.
void pcl_verify_foreign_module(pcl_job *job, LLVMModuleRef module);

// Wraps the count around, as OpenCL C does. Other compilers leave that to the device, and LLVM would give poison.
LLVMValueRef pcl_build_shift_count(pcl_job *job, LLVMValueRef count);

// Takes a verified module. Fails on what OpenCL C could not have said and the passes do not expect, splits its loads
// and stores of aggregates, which Clang would have made member by member, and restores its idioms.
void pcl_make_portable(pcl_job *job, LLVMModuleRef module);

#endif  // PCL_COMPILER_INTERMEDIATE_PORTABLE_H_
