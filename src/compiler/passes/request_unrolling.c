#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/support/trips.h"

// Instructions in an unrolled loop, before they are simplified. Code generation takes about 10 ms for each 1,000.
enum { MAX_UNROLLED_SIZE = 6000, MAX_STEPS = 12, MAX_ARRAY_SIZE = 256 };

void pcl_mark_for_unrolling(pcl_job *job, LLVMBasicBlockRef latch, int count) {
  const char *name = count ? "llvm.loop.unroll.count" : "llvm.loop.unroll.full";
  LLVMMetadataRef request[] = {LLVMMDStringInContext2(job->context, name, strlen(name)),
                               LLVMValueAsMetadata(pcl_i32(job, count))};
  // A loop's node starts with itself.
  LLVMMetadataRef itself = LLVMTemporaryMDNode(job->context, NULL, 0);
  LLVMMetadataRef operands[] = {itself, LLVMMDNodeInContext2(job->context, request, count ? 2 : 1)};
  LLVMMetadataRef loop = LLVMMDNodeInContext2(job->context, operands, PCL_COUNT_OF(operands));
  LLVMMetadataReplaceAllUsesWith(itself, loop);

  LLVMSetMetadata(LLVMGetBasicBlockTerminator(latch), pcl_metadata_kind(job, "llvm.loop"),
                  LLVMMetadataAsValue(job->context, loop));
}

// As in a tree, a butterfly or a sorting network, where each step has its own pattern of lanes.
static bool counts_by_doubling(const pcl_flow *flow, int header) {
  PCL_EACH_PHI(phi, flow->nodes[header].block) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
      LLVMValueRef step = LLVMGetIncomingValue(phi, i);
      const LLVMOpcode op = LLVMGetInstructionOpcode(step);
      const bool doubles = op == LLVMShl || op == LLVMLShr || op == LLVMAShr || op == LLVMSDiv;
      if (doubles && LLVMGetOperand(step, 0) == phi) return true;
    }
  }
  return false;
}

// Whether `value` is made of constants and private arrays alone, so that enough unrolling makes it a constant.
static bool is_static(pcl_job *job, pcl_map *seen, LLVMValueRef value) {
  if (LLVMIsAConstant(value) || LLVMIsAAllocaInst(value) || pcl_map_get(seen, value)) return true;
  if (!LLVMIsAInstruction(value) || pcl_id_of(value).kind || !(pcl_is_pure(value) || LLVMIsAPHINode(value)))
    return false;
  pcl_map_put(job, seen, value, value);
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    if (!is_static(job, seen, LLVMGetOperand(value, (unsigned)i))) return false;
  }
  return true;
}

static bool has_static_exits(pcl_job *job, const pcl_flow *flow, int header) {
  for (const pcl_node *node = &flow->nodes[header]; node < &flow->nodes[flow->nodes[header].loop_end]; node++) {
    for (int i = 0; i < node->successor_count; i++) {
      if (pcl_loop_contains(flow, header, node->successors[i])) continue;
      LLVMValueRef branch = LLVMGetBasicBlockTerminator(node->block);
      if (!LLVMIsABranchInst(branch) || !is_static(job, &(pcl_map){0}, LLVMGetCondition(branch))) return false;
    }
  }
  return true;
}

// An array stays in memory whatever is unrolled if it is large, or one of its indices depends on the data.
static pcl_map find_dynamic_arrays(pcl_unit *unit, const pcl_flow *flow) {
  pcl_job *job = unit->job;
  pcl_map dynamic = {0};
  bool *is_dynamic_loop = PCL_NEW(job, bool, (size_t)flow->count);
  for (int node = 0; node < flow->count; node++) {
    const int loop = flow->nodes[node].loop;
    if (loop == node) is_dynamic_loop[loop] = !has_static_exits(job, flow, loop);
    const bool is_in_dynamic_loop = loop != PCL_NO_NODE && is_dynamic_loop[loop];
    PCL_EACH_INSTRUCTION(inst, flow->nodes[node].block) {
      LLVMValueRef address = pcl_address_of(inst);
      LLVMValueRef array = address ? LLVMIsAAllocaInst(pcl_root_of(address)) : NULL;
      if (!array || pcl_map_get(&dynamic, array)) continue;
      if (LLVMABISizeOfType(unit->layout, LLVMGetAllocatedType(array)) > MAX_ARRAY_SIZE ||
          (is_in_dynamic_loop && pcl_loop_defines(flow, loop, address)) || !is_static(job, &(pcl_map){0}, address)) {
        pcl_map_put(job, &dynamic, array, array);
      }
    }
  }
  return dynamic;
}

static bool indexes_static_array(const pcl_flow *flow, const pcl_map *dynamic, int header, LLVMValueRef inst) {
  LLVMValueRef address = pcl_address_of(inst);
  if (!address || !pcl_loop_defines(flow, header, address)) return false;
  return LLVMIsAAllocaInst(pcl_root_of(address)) && !pcl_map_get(dynamic, pcl_root_of(address));
}

bool pcl_request_unrolling(pcl_unit *unit) {
  bool is_nested = false;
  const int64_t limit = unit->target->has_threads ? 3 * MAX_UNROLLED_SIZE : MAX_UNROLLED_SIZE;  // with no tile to fill
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  const pcl_map dynamic = find_dynamic_arrays(unit, &flow);
  int64_t *growth = PCL_NEW(unit->job, int64_t, (size_t)flow.count);  // by inner loops that will be unrolled
  for (int header = flow.count - 1; header >= 0; header--) {
    if (!pcl_is_header(&flow, header)) continue;
    const pcl_node *node = &flow.nodes[header];
    const pcl_values body = pcl_instructions_in(unit->job, &flow, header, node->loop_end);
    const int trips = pcl_count_trips(unit->job, &flow, header);
    bool is_wanted = false;
    PCL_EACH(inst, body) {
      is_wanted |= indexes_static_array(&flow, &dynamic, header, inst) ||
                   (pcl_is_barrier(inst) && trips <= MAX_STEPS && counts_by_doubling(&flow, header));
    }
    const int64_t unrolled = ((int64_t)body.count + growth[header]) * trips;
    is_nested |= node->outer_loop != PCL_NO_NODE && !trips;
    if (is_wanted && unrolled && unrolled <= limit) {
      pcl_mark_for_unrolling(unit->job, flow.nodes[node->loop_end - 1].block, 0);
      growth[header] = unrolled - (int64_t)body.count;
    }
    if (node->outer_loop != PCL_NO_NODE) growth[node->outer_loop] += growth[header];
  }
  return is_nested;
}
