#include "src/compiler/passes/limit_unrolling.h"
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/trips.h"
#include "src/compiler/targets/ptx/steps.h"

enum { MAX_COPIES = 64, MAX_GROWTH = 3 };

// Zero unless it is an inner loop that can be unrolled whatever its count, and the program allows that.
static int size_to_unroll(pcl_job *job, const pcl_flow *flow, int header) {
  const int end = flow->nodes[header].loop_end;
  int size = 0;
  for (int n = header + 1; n < end; n++) {
    if (pcl_is_header(flow, n)) return 0;
  }
  if (pcl_forbids_unrolling(job, LLVMGetBasicBlockTerminator(flow->nodes[end - 1].block))) return 0;
  PCL_EACH(inst, pcl_instructions_in(job, flow, header, end)) {
    if (LLVMIsACallInst(inst) && !pcl_is_pure(inst)) return 0;
    size += !LLVMIsAPHINode(inst) && !LLVMIsACastInst(inst) && !LLVMIsAGetElementPtrInst(inst);
  }
  return size;
}

// LLVM puts the odd trips first, which spoils the alignment of the rest, unless some phi starts from an integer
// constant.
static void add_counter(pcl_job *job, const pcl_flow *flow, int header) {
  LLVMBasicBlockRef block = flow->nodes[header].block;
  LLVMPositionBuilderBefore(job->builder, LLVMGetFirstInstruction(block));
  LLVMValueRef counter = LLVMBuildPhi(job->builder, LLVMInt32TypeInContext(job->context), "");
  pcl_position_after(job, counter);
  LLVMValueRef next = LLVMBuildAdd(job->builder, counter, pcl_i32(job, 1), "");
  for (int n = 0; n < flow->count; n++) {
    for (int s = 0; s < flow->nodes[n].successor_count; s++) {
      LLVMValueRef value = pcl_loop_contains(flow, header, n) ? next : pcl_i32(job, 0);
      if (flow->nodes[n].successors[s] == header) LLVMAddIncoming(counter, &value, &flow->nodes[n].block, 1);
    }
  }
}

// `trips` is zero if unknown. A power of two keeps wide loads aligned, and a divisor leaves the loop a single exit.
static int choose_copies(int trips, int most) {
  if (trips && trips <= most) return trips;
  for (int divisor = most; trips % 4 && divisor > most / 2; divisor--) {
    if (trips % divisor == 0) return divisor;
  }
  int copies = 1;
  while (2 * copies <= most && copies < MAX_COPIES) copies *= 2;
  return copies;
}

// Earlier loops come first, which leaves those of detours for last.
void pcl_unroll_for_latency(pcl_unit *unit, int unrolled_size) {
  pcl_job *job = unit->job;
  const pcl_flow flow = pcl_analyse_flow(job, unit->function);
  int budget = MAX_GROWTH * unrolled_size;
  for (int header = 0; header < flow.count; header++) {
    const int size = pcl_is_header(&flow, header) ? size_to_unroll(job, &flow, header) : 0;
    if (!size) continue;
    const int copies = choose_copies(pcl_count_trips(job, &flow, header),
                                     (int)pcl_min((uint64_t)unrolled_size, (uint64_t)budget) / size);
    if (copies == 1) continue;
    pcl_mark_for_unrolling(job, flow.nodes[flow.nodes[header].loop_end - 1].block, copies);
    add_counter(job, &flow, header);
    budget -= copies * size;
  }
}
