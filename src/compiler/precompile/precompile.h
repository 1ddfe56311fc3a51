// From a program's variants to one object file for the application's linker. Only portablecl-cc contains this.
#ifndef PCL_COMPILER_PRECOMPILE_PRECOMPILE_H_
#define PCL_COMPILER_PRECOMPILE_PRECOMPILE_H_

#include "src/compiler/compiler.h"
#include "src/compiler/targets/cpu/platform.h"

// As pcl_compiler.generate_cpu, but out->object is a piece for pcl_assemble_object.
cl_int pcl_lower_piece(const pcl_cpu_platform *platform, pcl_cpu_level level, pcl_bytes bitcode,
                       const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out, pcl_text *log);

typedef struct pcl_object_contents {
  const pcl_cpu_platform *platform;
  const char *name;         // of the descriptor
  pcl_bytes record;         // of a pcl_precompiled
  const pcl_bytes *pieces;  // one for each of the descriptor's entries
  uint32_t piece_count;
} pcl_object_contents;

// The caller gives *out to pcl_free. CL_OUT_OF_RESOURCES.
cl_int pcl_assemble_object(const pcl_object_contents *contents, pcl_bytes *out, pcl_text *log);

#endif  // PCL_COMPILER_PRECOMPILE_PRECOMPILE_H_
