// Calls of OpenCL C's builtins, declared as Clang would declare them.
#ifndef PCL_COMPILER_INTERMEDIATE_BUILTIN_CALLS_H_
#define PCL_COMPILER_INTERMEDIATE_BUILTIN_CALLS_H_

#include "src/compiler/support/ir.h"

// A value, and what its LLVM type does not tell of its OpenCL C type.
typedef struct pcl_builtin_argument {
  LLVMValueRef value;
  bool is_signed;
  LLVMTypeRef pointee;
  const char *enumeration;
} pcl_builtin_argument;

// These build at the position of the job's builder. NULL if there is no such overload.
LLVMValueRef pcl_build_builtin_call(pcl_job *job, const char *name, LLVMTypeRef result,
                                    const pcl_builtin_argument *arguments, unsigned count);
// Declares the function if the module lacks it, with the types of the call.
LLVMValueRef pcl_build_named_call(pcl_job *job, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                                  unsigned count);

// The module's function of this name, or a new declaration. Fails if the name has another type already.
LLVMValueRef pcl_declare_function(pcl_job *job, LLVMModuleRef module, const char *name, LLVMTypeRef type);

// Fails if the declaration is of a builtin, and takes other types than its name says.
void pcl_check_builtin_declaration(pcl_job *job, LLVMValueRef declaration);

#endif  // PCL_COMPILER_INTERMEDIATE_BUILTIN_CALLS_H_
