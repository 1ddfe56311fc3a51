// The bridge to Clang.
#ifndef PCL_COMPILER_LLVM_CLANG_H_
#define PCL_COMPILER_LLVM_CLANG_H_

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

enum { PCL_CLANG_MAX_WARNINGS = 1000 };  // later ones are left out of the diagnostics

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

// What Clang has just read. Each comes with a size: a file's or a token's bytes, or the levels of a type.
typedef enum pcl_clang_event {
  PCL_CLANG_FILE,       // it is entering one
  PCL_CLANG_TYPE,       // a new one, or a struct's definition
  PCL_CLANG_EXPANSION,  // of a macro
  PCL_CLANG_RAW_TOKEN,  // one that the preprocessor keeps to itself; the rest go to the parser
  PCL_CLANG_OPERAND,    // an identifier or a literal
  PCL_CLANG_OPEN_BRACE,
  PCL_CLANG_CLOSE_BRACE,
  PCL_CLANG_OPEN_BRACKET,  // round or square
  PCL_CLANG_CLOSE_BRACKET,
  PCL_CLANG_SEMICOLON,
  PCL_CLANG_COMMA,
  PCL_CLANG_EQUALS_SIGN,
  PCL_CLANG_LOGICAL_OPERATOR,  // && or ||
  PCL_CLANG_MEMBER_OPERATOR,   // . or ->
  PCL_CLANG_OPERATOR,          // any other punctuation
  PCL_CLANG_KEYWORD,
} pcl_clang_event;

typedef struct pcl_clang_request {
  const char *const *arguments;  // as for `clang -cc1`
  size_t argument_count;
  // These hide real files, and the earlier of two hides the later.
  const pcl_clang_file *files;
  size_t file_count;
  pcl_clang_finding (*look_up)(void *recipient, const char *path);  // Clang's only way to real files
  void (*note_clock)(void *recipient);                              // when a macro expands to a date or a time
  void (*report)(void *recipient, const char *diagnostics);         // called once
  // Returns NULL, or why to stop. That is then reported as an error, and `stop`, which must not return, is called.
  const char *(*watch)(void *recipient, pcl_clang_event event, size_t size);
  void (*stop)(void *recipient);
  void *recipient;
} pcl_clang_request;

// Returns the module, on which no pass has run, or NULL after an error.
LLVMModuleRef pcl_run_clang(LLVMContextRef context, const pcl_clang_request *request);

LLVM_C_EXTERN_C_END

#endif  // PCL_COMPILER_LLVM_CLANG_H_
