// The prelink hides this file's definitions of standard names, so they serve LLVM alone.
#include "src/compiler/llvm/lifetime.h"

#include <llvm-c/Target.h>
#include <stdint.h>

typedef void (*constructor)(void);
extern const constructor llvm_constructors_begin[], llvm_constructors_end[];  // from merge.ld

void pcl_start_llvm(void) {
  for (const constructor *run = llvm_constructors_begin; run < llvm_constructors_end; run++) (*run)();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

// LLVM's destructors are dropped, as the application may still compile from an exit handler of its own.
int ignore_destructor(void) __asm__("__cxa_atexit");
int ignore_destructor(void) { return 0; }
int ignore_exit_handler(void) __asm__("atexit");
int ignore_exit_handler(void) { return 0; }

// Debian's Clang refers to the Polly plug-in, whose library Debian does not ship.
typedef struct plugin_info {
  uint32_t api_version;
  const char *name, *version;
  void (*register_passes)(void);
  void *before_code_generation;
} plugin_info;

static void register_no_passes(void) {}

plugin_info absent_polly(void) __asm__("_Z18getPollyPluginInfov");
plugin_info absent_polly(void) { return (plugin_info){2, "none", "0", register_no_passes, 0}; }
