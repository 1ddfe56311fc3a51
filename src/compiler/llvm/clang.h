// The bridge to Clang.
#ifndef PCL_COMPILER_LLVM_CLANG_H_
#define PCL_COMPILER_LLVM_CLANG_H_

#include <llvm-c/Types.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct pcl_clang_file {
  const char *path;
  const char *text;
  size_t size;
} pcl_clang_file;

typedef struct pcl_clang_request {
  const char *const *arguments;  // as for `clang -cc1`
  size_t argument_count;
  // These hide real files, and the earlier of two hides the later. Of real files, only regular ones can be opened.
  const pcl_clang_file *files;
  size_t file_count;
  void (*report)(void *recipient, const char *diagnostics);  // called once
  void *recipient;
} pcl_clang_request;

// Returns the module, on which no pass has run, or NULL after an error.
LLVMModuleRef pcl_run_clang(LLVMContextRef context, const pcl_clang_request *request);

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_CLANG_H_
