// Each trip of a loop loads what the next one will need, so that the wait for memory overlaps its own work. The last
// trip loads its own values again, which is always safe.
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

enum { MAX_BYTES_AHEAD = 320, MAX_DEPTH = 12 };  // they take registers

typedef struct counted_loop {
  pcl_job *job;
  const pcl_flow *flow;
  int header;
  LLVMBasicBlockRef before, latch;
  pcl_map first, next;  // what values are in the first trip, and in the one after this
} counted_loop;

// Whether the value follows from the loop's counters alone.
static bool is_predictable(const counted_loop *loop, LLVMValueRef value, int depth) {
  if (!pcl_loop_defines(loop->flow, loop->header, value)) return true;
  if (LLVMIsAPHINode(value)) {
    return LLVMGetInstructionParent(value) == loop->flow->nodes[loop->header].block &&
           pcl_find_induction(loop->flow, loop->header, value).step;
  }
  if (depth == MAX_DEPTH || !pcl_is_pure(value) || LLVMIsACallInst(value) || pcl_is_division(value)) return false;
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    if (!is_predictable(loop, LLVMGetOperand(value, (unsigned)i), depth + 1)) return false;
  }
  return true;
}

// Builds the value again, with the counters that `known` maps; the others stay.
static LLVMValueRef build_again(const counted_loop *loop, pcl_map *known, LLVMValueRef value) {
  LLVMValueRef copy = pcl_map_get(known, value);
  if (copy) return copy;
  if (!pcl_loop_defines(loop->flow, loop->header, value) || LLVMIsAPHINode(value)) return value;
  copy = LLVMInstructionClone(value);
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++)
    LLVMSetOperand(copy, i, build_again(loop, known, LLVMGetOperand(value, i)));
  LLVMInsertIntoBuilder(loop->job->builder, copy);
  pcl_map_put(loop->job, known, value, copy);
  return copy;
}

// Whether it is entered only from a block that leads nowhere else, and left only at its latch, by a predictable test.
static bool find_ends(counted_loop *loop) {
  const pcl_flow *flow = loop->flow;
  const pcl_node *latch = &flow->nodes[flow->nodes[loop->header].loop_end - 1];
  int arrivals = 0;
  for (int n = 0; n < flow->count; n++) {
    const pcl_node *node = &flow->nodes[n];
    const bool is_inside = pcl_loop_contains(flow, loop->header, n);
    for (int s = 0; s < node->successor_count; s++) {
      if (is_inside && node != latch && !pcl_loop_contains(flow, loop->header, node->successors[s])) return false;
      if (node->successors[s] != loop->header) continue;
      arrivals++;
      if (node == latch) loop->latch = node->block;
      if (!is_inside && node->successor_count == 1) loop->before = node->block;
    }
  }
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(latch->block);
  return arrivals == 2 && loop->before && loop->latch && LLVMIsABranchInst(branch) && LLVMIsConditional(branch) &&
         is_predictable(loop, LLVMGetCondition(branch), 0);
}

static void map_counters(counted_loop *loop) {
  LLVMBasicBlockRef header = loop->flow->nodes[loop->header].block;
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->latch);
  pcl_map now = {0};
  pcl_position_after(loop->job, LLVMGetFirstInstruction(header));
  LLVMValueRef goes_on = build_again(loop, &now, LLVMGetCondition(branch));
  if (LLVMGetSuccessor(branch, 0) != header) goes_on = LLVMBuildNot(loop->job->builder, goes_on, "");
  PCL_EACH_PHI(phi, header) {
    const pcl_induction counter = pcl_find_induction(loop->flow, loop->header, phi);
    if (!counter.step) continue;
    LLVMValueRef stepped = build_again(loop, &now, counter.step);
    pcl_map_put(loop->job, &loop->first, phi, counter.start);
    pcl_map_put(loop->job, &loop->next, phi, LLVMBuildSelect(loop->job->builder, goes_on, stepped, phi, ""));
  }
}

static void move_ahead(counted_loop *loop, LLVMValueRef load) {
  LLVMBuilderRef b = loop->job->builder;
  LLVMPositionBuilderBefore(b, LLVMGetBasicBlockTerminator(loop->before));
  LLVMValueRef first = build_again(loop, &loop->first, load);
  LLVMPositionBuilderBefore(b, load);
  LLVMValueRef next = build_again(loop, &loop->next, load);
  LLVMPositionBuilderBefore(b, LLVMGetFirstInstruction(LLVMGetInstructionParent(load)));
  LLVMValueRef phi = LLVMBuildPhi(b, LLVMTypeOf(load), "");
  LLVMAddIncoming(phi, (LLVMValueRef[]){first, next}, (LLVMBasicBlockRef[]){loop->before, loop->latch}, 2);
  LLVMReplaceAllUsesWith(load, phi);
}

static void load_ahead_in(const pcl_unit *unit, counted_loop *loop) {
  pcl_values loads = {0};
  uint64_t size = 0;
  PCL_EACH_INSTRUCTION(inst, loop->flow->nodes[loop->header].block) {
    if (!LLVMIsALoadInst(inst) || !pcl_has_metadata(loop->job, inst, PCL_READ_ONLY_METADATA) ||
        !pcl_loop_defines(loop->flow, loop->header, pcl_address_of(inst)) ||
        !is_predictable(loop, pcl_address_of(inst), 0))
      continue;
    pcl_values_add(loop->job, &loads, inst);
    size += pcl_max(LLVMStoreSizeOfType(unit->layout, LLVMTypeOf(inst)), sizeof(uint32_t));
  }
  if (!size || size > MAX_BYTES_AHEAD) return;
  map_counters(loop);
  PCL_EACH(load, loads) move_ahead(loop, load);
}

void pcl_load_ahead(pcl_unit *unit) {
  pcl_run_passes(unit, unit->function, "loop-simplify");
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  for (int header = 0; header < flow.count && flow.is_reducible; header++) {
    counted_loop loop = {.job = unit->job, .flow = &flow, .header = header};
    if (pcl_is_header(&flow, header) && find_ends(&loop)) load_ahead_in(unit, &loop);
  }
}
