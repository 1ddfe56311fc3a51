// What the lanes of a sub-group do together.
#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/vectorize/widen.h"

// The result is a scalar if all lanes get the same, else a register.
static LLVMValueRef build_ballot(pcl_widener *w, LLVMValueRef call, pcl_place at) {
  LLVMValueRef votes = LLVMBuildIsNotNull(w->b, pcl_register(w, LLVMGetOperand(call, 0), at), "");
  votes = pcl_mask_value(w, pcl_mask_and(w, pcl_live_lanes(w, at, true), votes));
  return LLVMBuildZExt(w->b, pcl_mask_bits(w, votes), LLVMTypeOf(call), "");
}

static LLVMValueRef build_shuffle(pcl_widener *w, LLVMValueRef call, pcl_place at) {
  LLVMValueRef source = LLVMBuildFreeze(w->b, pcl_register(w, LLVMGetOperand(call, 0), at), "");
  LLVMValueRef lane = LLVMGetOperand(call, 1);
  if (pcl_is_row_uniform(pcl_shape_of(w->shapes, lane)))
    return LLVMBuildExtractElement(w->b, source, pcl_first_lane(w, lane, at.row), "");
  LLVMValueRef lanes = pcl_register(w, lane, at);
  LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(source));
  if (LLVMIsAConstantDataVector(lanes)) return LLVMBuildShuffleVector(w->b, source, result, lanes, "");
  // Instruction selection makes one permutation of this, where the machine has it.
  for (int i = 0; i < w->tile->width; i++) {
    LLVMValueRef from = LLVMBuildExtractElement(w->b, lanes, pcl_i32(w->job, i), "");
    result =
        LLVMBuildInsertElement(w->b, result, LLVMBuildExtractElement(w->b, source, from, ""), pcl_i32(w->job, i), "");
  }
  return result;
}

static LLVMValueRef build_exchange(pcl_widener *w, LLVMValueRef call, pcl_place at) {
  if (pcl_exchange_of(call) == PCL_BALLOT) return build_ballot(w, call, at);
  if (pcl_exchange_of(call) == PCL_SHUFFLE) return build_shuffle(w, call, at);
  return pcl_blend(w, pcl_live_lanes(w, at, true), pcl_register(w, LLVMGetOperand(call, 0), at),
                   pcl_register(w, LLVMGetOperand(call, 1), at));
}

void pcl_widen_exchange(pcl_widener *w, LLVMValueRef call) {
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef result = build_exchange(w, call, at);
    if (pcl_is_row_uniform(pcl_shape_of(w->shapes, call))) {
      pcl_wide_of(w, call)->firsts[at.row] = result;
    } else {
      pcl_set_register(w, call, at, pcl_is_vector(LLVMTypeOf(result)) ? result : pcl_splat(w, result));
    }
  }
}
