// The bridge to Clang.
#ifndef PCL_COMPILER_LLVM_CLANG_H_
#define PCL_COMPILER_LLVM_CLANG_H_

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct pcl_clang_file {
  const char *path;
  const char *text;
  size_t size;
} pcl_clang_file;

// What a path of the real file system leads to.
typedef struct pcl_clang_finding {
  int error;  // an errno value, or zero
  bool is_folder;
  uint64_t device, inode;
  int64_t modified;  // in seconds since 1970
  const char *text;  // lasts until the next look-up
  size_t size;
} pcl_clang_finding;

typedef struct pcl_clang_request {
  const char *const *arguments;  // as for `clang -cc1`
  size_t argument_count;
  // These hide real files, and the earlier of two hides the later.
  const pcl_clang_file *files;
  size_t file_count;
  pcl_clang_finding (*look_up)(void *recipient, const char *path);  // Clang's only way to real files
  void (*note_clock)(void *recipient);                              // when a macro expands to a date or a time
  void (*report)(void *recipient, const char *diagnostics);         // called once
  void *recipient;
} pcl_clang_request;

// Returns the module, on which no pass has run, or NULL after an error.
LLVMModuleRef pcl_run_clang(LLVMContextRef context, const pcl_clang_request *request);

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_CLANG_H_
