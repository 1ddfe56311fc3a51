// The variants in a precompiled object, whose code the application's linker has loaded.
//
// pcl_precompiled.cpu.variants has a list for each level, lowest first. That has a list for each kernel, and last one
// for the initialiser of the program's variables. In those the most special variant comes first and a generic one last.
// Each list is written by pcl_put_bytes.
#ifndef PCL_DEVICES_CPU_LINKED_CODE_H_
#define PCL_DEVICES_CPU_LINKED_CODE_H_

#include "src/base/precompiled.h"
#include "src/base/record.h"
#include "src/devices/cpu/variant.h"

// `entry` is an index into the descriptor's, and `form` is pcl_variant.tuning.
void pcl_put_linked_variant(pcl_text *list, uint32_t entry, const pcl_key *key, uint32_t form, const pcl_code *code);

// A reader of the kernels' lists for one of the program's levels.
pcl_reader pcl_linked_kernels(const pcl_precompiled *precompiled, pcl_cpu_level level);

// Reads the next kernel's variants into a chain, which is given to pcl_variant_destroy. NULL without memory.
pcl_cpu_variant *pcl_take_linked_variants(pcl_reader *kernels, const portablecl_program *program,
                                          const pcl_kernel_info *kernel);

#endif  // PCL_DEVICES_CPU_LINKED_CODE_H_
