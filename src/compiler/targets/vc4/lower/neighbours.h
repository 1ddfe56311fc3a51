// Loads that one transfer or one request to a TMU can serve.
#ifndef PCL_COMPILER_TARGETS_VC4_LOWER_NEIGHBOURS_H_
#define PCL_COMPILER_TARGETS_VC4_LOWER_NEIGHBOURS_H_

#include "src/compiler/targets/vc4/lower/flattener.h"

enum { PCL_QPU_MOST_NEIGHBOURS = 32 };

// A load of words, and those that can be moved up to it. None has been flattened.
typedef struct pcl_neighbours {
  pcl_values loads;
  int64_t offsets[PCL_QPU_MOST_NEIGHBOURS];  // from the first's address
  int64_t low, high;
} pcl_neighbours;

// Of a scalar load: those within a register's length. Empty unless it loads one aligned word.
pcl_neighbours pcl_find_scalar_neighbours(const pcl_flattener *f, LLVMValueRef load);

// Of a register's load: up to `most`, at equal distances. Empty unless its lanes load words that follow each other.
pcl_neighbours pcl_find_row_neighbours(const pcl_flattener *f, LLVMValueRef call, size_t most);

#endif  // PCL_COMPILER_TARGETS_VC4_LOWER_NEIGHBOURS_H_
