// The prelink hides this file's definitions of standard names, so they serve LLVM alone.
#include "src/compiler/llvm/lifetime.h"

#include <llvm-c/Support.h>
#include <llvm-c/Target.h>

typedef void (*constructor)(void);
extern const constructor llvm_constructors_begin[], llvm_constructors_end[];  // from merge.ld

// These steps take quadratic time until a function counts as huge, which by default is long after it has begun to hurt.
static const char *const options[] = {"portablecl", "-cgpp-huge-func=100", "-huge-size-for-split=200",
                                      "-grow-region-complexity-budget=1000"};

void pcl_start_llvm(void) {
  for (const constructor *run = llvm_constructors_begin; run < llvm_constructors_end; run++) (*run)();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMParseCommandLineOptions(sizeof options / sizeof *options, options, "");
}

// LLVM's destructors are dropped, as the application may still compile from an exit handler of its own.
int ignore_destructor(void) __asm__("__cxa_atexit");
int ignore_destructor(void) { return 0; }
int ignore_exit_handler(void) __asm__("atexit");
int ignore_exit_handler(void) { return 0; }
