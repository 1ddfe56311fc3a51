// Links an ELF object into this process. It does not use LLVM, so cached code runs without starting it.
#ifndef PCL_COMPILER_LOADER_LOADER_H_
#define PCL_COMPILER_LOADER_LOADER_H_

#include "src/compiler/compiler.h"

// See pcl_compiler.load and pcl_compiler.unload.
cl_int pcl_load_code(pcl_bytes object, pcl_loaded_code **out, pcl_kernel_entry *out_entry, pcl_text *log);
uint64_t pcl_instruction_size(const pcl_loaded_code *code);
void pcl_name_code(pcl_loaded_code *code, const char *name);
void pcl_unload_code(pcl_loaded_code *code);

#endif  // PCL_COMPILER_LOADER_LOADER_H_
