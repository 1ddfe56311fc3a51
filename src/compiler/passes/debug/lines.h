// Where in the source an instruction comes from.
#ifndef PCL_COMPILER_PASSES_DEBUG_LINES_H_
#define PCL_COMPILER_PASSES_DEBUG_LINES_H_

#include <llvm-c/DebugInfo.h>

#include "src/compiler/passes/unit.h"

typedef struct pcl_source_line {
  const char *file;
  unsigned number;  // 0 if unknown
} pcl_source_line;

// Operands of LLVM's nodes for which its C API has no function.
enum { PCL_BLOCK_SCOPE = 1, PCL_UNIT_VARIABLES = 6 };
enum { PCL_SUBPROGRAM_NAME = 2, PCL_SUBPROGRAM_LINKAGE_NAME = 3 };
enum { PCL_VARIABLE_NAME = 1, PCL_VARIABLE_TYPE = 3 };

// NULL where the node has none.
LLVMMetadataRef pcl_metadata_operand(pcl_job *job, LLVMMetadataRef node, unsigned index);

// LLVM forgets the line of what it moves, so that of a neighbouring value may stand in.
pcl_source_line pcl_line_of(pcl_job *job, LLVMValueRef inst);

// Before inlining: leaves lines only on the user's own code, so that a builtin gets the line of its call.
void pcl_tidy_lines(pcl_unit *unit, LLVMValueRef kernel);

// Removes all debugging information.
void pcl_forget_lines(pcl_unit *unit);

#endif  // PCL_COMPILER_PASSES_DEBUG_LINES_H_
