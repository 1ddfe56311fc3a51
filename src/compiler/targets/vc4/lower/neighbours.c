#include "src/compiler/targets/vc4/lower/neighbours.h"

#include "src/base/vc4/setups.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/access_by_calls.h"

enum { WORD = PCL_QPU_WORD_BYTES, MOST_STEPS_AHEAD = 1024 };

static bool loads_word(const pcl_flattener *f, LLVMValueRef inst, bool is_row) {
  if (is_row ? !pcl_calls(inst, PCL_LANE_LOAD) : !LLVMIsALoadInst(inst)) return false;
  if (LLVMStoreSizeOfType(f->unit->layout, pcl_element_type(LLVMTypeOf(inst))) != WORD || pcl_map_get(&f->copies, inst))
    return false;
  if (!is_row) return pcl_is_plain_access(inst) && !LLVMGetVolatile(inst) && LLVMGetAlignment(inst) >= WORD;
  return pcl_lane_fact(inst, PCL_LANE_STRIDE) == WORD && pcl_lane_fact(inst, PCL_LANE_IS_CERTAIN) &&
         pcl_lane_fact(inst, PCL_LANE_ALIGNMENT) >= WORD && !pcl_lane_fact(inst, PCL_LANE_IS_SIGNAL);
}

// Of the first lane.
static LLVMValueRef base_of(const pcl_flattener *f, LLVMValueRef load, int64_t *offset) {
  LLVMValueRef pointer = LLVMGetOperand(load, LLVMIsALoadInst(load) ? 0 : PCL_LANE_ADDRESSES);
  pointer = pcl_strip_constant_offsets(f->job, f->unit->layout, pointer, offset);
  if (LLVMIsALoadInst(load) || !LLVMIsAGetElementPtrInst(pointer) ||
      !LLVMIsAConstantDataVector(LLVMGetOperand(pointer, 1)))
    return pointer;
  *offset += LLVMConstIntGetSExtValue(LLVMGetAggregateElement(LLVMGetOperand(pointer, 1), 0));
  return pcl_strip_constant_offsets(f->job, f->unit->layout, LLVMGetOperand(pointer, 0), offset);
}

static bool can_join(const pcl_neighbours *n, int64_t offset, bool is_row) {
  if (offset % WORD) return false;
  if (!is_row) return offset - n->low < PCL_VC4_VPM_ROW_BYTES && n->high - offset < PCL_VC4_VPM_ROW_BYTES;
  return n->loads.count == 1 ? offset > 0 && offset >> PCL_VC4_LOAD_PITCH.width == 0
                             : offset == n->high + n->offsets[1];
}

static bool has_known_mask(const pcl_flattener *f, LLVMValueRef call) {
  LLVMValueRef mask = LLVMGetOperand(call, PCL_LANE_MASKS);
  return LLVMIsAConstant(mask) || pcl_map_get(&f->copies, mask);
}

static pcl_neighbours find(const pcl_flattener *f, LLVMValueRef inst, bool is_row, size_t most) {
  pcl_neighbours n = {0};
  if (!loads_word(f, inst, is_row)) return n;
  int64_t origin = 0;
  LLVMValueRef base = base_of(f, inst, &origin);
  pcl_values_add(f->job, &n.loads, inst);
  for (int steps = 0; steps < MOST_STEPS_AHEAD && n.loads.count < most; steps++) {
    inst = LLVMGetNextInstruction(inst);
    if (!pcl_is_pure(inst) && !LLVMIsALoadInst(inst) && !pcl_calls(inst, PCL_LANE_LOAD)) break;
    int64_t offset = -origin;
    if (!loads_word(f, inst, is_row) || base_of(f, inst, &offset) != base || !can_join(&n, offset, is_row) ||
        (is_row && !has_known_mask(f, inst)))
      continue;
    n.offsets[n.loads.count] = offset;
    pcl_values_add(f->job, &n.loads, inst);
    n.low = offset < n.low ? offset : n.low;
    n.high = offset > n.high ? offset : n.high;
  }
  return n;
}

pcl_neighbours pcl_find_scalar_neighbours(const pcl_flattener *f, LLVMValueRef load) {
  return find(f, load, false, PCL_QPU_MOST_NEIGHBOURS);
}

pcl_neighbours pcl_find_row_neighbours(const pcl_flattener *f, LLVMValueRef call, size_t most) {
  return find(f, call, true, most);
}
