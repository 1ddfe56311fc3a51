#include "src/compiler/llvm/out_of_memory.h"

#include <llvm/Support/ErrorHandling.h>

void pcl_install_out_of_memory_handler(llvm::fatal_error_handler_t handler) {
  llvm::install_bad_alloc_error_handler(handler);
  llvm::install_out_of_memory_new_handler();
}
