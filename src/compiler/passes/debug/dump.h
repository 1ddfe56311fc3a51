// Writes what the compiler makes of a kernel to the folder that PORTABLECL_DUMP names.
#ifndef PCL_COMPILER_PASSES_DEBUG_DUMP_H_
#define PCL_COMPILER_PASSES_DEBUG_DUMP_H_

#include "src/compiler/passes/unit.h"

// The module as `step` has left it.
void pcl_dump_ir(pcl_unit *unit, const char *step);

void pcl_dump_assembly(pcl_unit *unit);

#endif  // PCL_COMPILER_PASSES_DEBUG_DUMP_H_
