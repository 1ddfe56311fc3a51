// On a target with word lanes, a register's loads and stores stay calls, to which the target gives a meaning.
#ifndef PCL_COMPILER_VECTORIZE_ACCESS_BY_CALLS_H_
#define PCL_COMPILER_VECTORIZE_ACCESS_BY_CALLS_H_

#include "src/compiler/vectorize/register_access.h"

#define PCL_LANE_LOAD "pcl.lanes.load"
#define PCL_LANE_STORE "pcl.lanes.store"

// The operands of both. A load has one register and no fields.
enum {
  PCL_LANE_STRIDE,      // bytes from each lane to the next; 0 if they have none
  PCL_LANE_IS_CERTAIN,  // or else that is only a guess
  PCL_LANE_ALIGNMENT,
  PCL_LANE_IS_SIGNAL,  // see pcl_is_signal
  PCL_LANE_REGISTERS,  // more than one only for single words that follow each other in memory
  PCL_LANE_ADDRESSES,  // of the first register
  PCL_LANE_MASKS,      // one for each register, then each register's fields
};

enum { PCL_MAX_LANE_REGISTERS = 4 };

static inline unsigned pcl_lane_fact(LLVMValueRef call, unsigned operand) {
  return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, operand));
}

// The operands before the masks.
pcl_values pcl_begin_lane_operands(pcl_job *job, const int64_t *facts, LLVMValueRef addresses);
// A store if `loaded` is NULL.
LLVMValueRef pcl_build_lane_access(const pcl_unit *unit, LLVMTypeRef loaded, pcl_values operands);

// Does the access for that many rows of the tile. `values` are by register, then by position.
void pcl_access_by_calls(const pcl_register_access *access, int rows, bool per_row, LLVMValueRef *values);

#endif  // PCL_COMPILER_VECTORIZE_ACCESS_BY_CALLS_H_
