#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"

// Instructions in an unrolled loop, before they are simplified. Code generation takes about 10 ms for each 1,000.
enum { MAX_UNROLLED_SIZE = 6000, MAX_TRIPS = 128, MAX_STEPS = 12, MAX_COUNTER_DEPTH = 4 };

void pcl_mark_for_unrolling(pcl_job *job, LLVMBasicBlockRef latch, int count) {
  const char *name = count ? "llvm.loop.unroll.count" : "llvm.loop.unroll.full";
  LLVMMetadataRef request[] = {LLVMMDStringInContext2(job->context, name, strlen(name)),
                               LLVMValueAsMetadata(pcl_i32(job, count))};
  // A loop's node starts with itself.
  LLVMMetadataRef itself = LLVMTemporaryMDNode(job->context, NULL, 0);
  LLVMMetadataRef operands[] = {itself, LLVMMDNodeInContext2(job->context, request, count ? 2 : 1)};
  LLVMMetadataRef loop = LLVMMDNodeInContext2(job->context, operands, PCL_COUNT(operands));
  LLVMMetadataReplaceAllUsesWith(itself, loop);
  static const char kind[] = "llvm.loop";
  LLVMSetMetadata(LLVMGetBasicBlockTerminator(latch), LLVMGetMDKindIDInContext(job->context, kind, sizeof kind - 1),
                  LLVMMetadataAsValue(job->context, loop));
}

// The value in an iteration in which the header's phis have the constants in `phis`; NULL if that is not a constant.
static LLVMValueRef evaluate(pcl_job *job, const pcl_map *phis, LLVMValueRef value, int depth) {
  if (LLVMIsAConstantInt(value)) return value;
  if (LLVMIsAPHINode(value)) return pcl_map_get(phis, value);
  if (!depth || !(LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAICmpInst(value))) return NULL;
  LLVMValueRef x = evaluate(job, phis, LLVMGetOperand(value, 0), depth - 1);
  LLVMValueRef y = x && !LLVMIsACastInst(value) ? evaluate(job, phis, LLVMGetOperand(value, 1), depth - 1) : x;
  if (!y || !pcl_is_integer(LLVMTypeOf(value))) return NULL;
  LLVMValueRef result = NULL;
  if (LLVMIsAICmpInst(value)) {
    result = LLVMBuildICmp(job->builder, LLVMGetICmpPredicate(value), x, y, "");
  } else if (LLVMIsACastInst(value)) {
    result = LLVMBuildCast(job->builder, pcl_opcode(value), x, LLVMTypeOf(value), "");
  } else {
    result = LLVMBuildBinOp(job->builder, pcl_opcode(value), x, y, "");
  }
  return LLVMIsAConstantInt(result);
}

// How often the loop runs at most, found by running its counters; 0 if unknown or more than MAX_TRIPS.
static int count_trips(pcl_job *job, const pcl_flow *flow, int header) {
  LLVMBasicBlockRef block = flow->nodes[header].block;
  LLVMBasicBlockRef latch = flow->nodes[flow->nodes[header].loop_end - 1].block;
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(latch);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch)) return 0;
  pcl_map phis = {0};
  for (int trips = 1; trips <= MAX_TRIPS; trips++) {
    pcl_map next = {0};
    PCL_EACH_PHI(phi, block) {
      if (LLVMCountIncoming(phi) != 2) return 0;
      const unsigned from = (LLVMGetIncomingBlock(phi, 1) == latch) == (trips > 1);
      LLVMValueRef value = evaluate(job, &phis, LLVMGetIncomingValue(phi, from), MAX_COUNTER_DEPTH);
      if (value) pcl_map_put(job, &next, phi, value);
    }
    phis = next;
    LLVMValueRef condition = evaluate(job, &phis, LLVMGetCondition(branch), MAX_COUNTER_DEPTH);
    if (!condition) return 0;
    if (LLVMGetSuccessor(branch, LLVMIsNull(condition)) != block) return trips;
  }
  return 0;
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

static bool indexes_private_array(const pcl_flow *flow, int header, LLVMValueRef inst) {
  LLVMValueRef address = pcl_address_of(inst);
  return address && pcl_loop_defines(flow, header, address) && LLVMIsAAllocaInst(pcl_root_of(address));
}

bool pcl_request_unrolling(pcl_unit *unit) {
  bool is_nested = false;
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  int64_t *growth = PCL_NEW(unit->job, int64_t, (size_t)flow.count);  // by inner loops that will be unrolled
  for (int header = flow.count - 1; header >= 0; header--) {
    if (!pcl_is_header(&flow, header)) continue;
    const pcl_node *node = &flow.nodes[header];
    const pcl_values body = pcl_instructions_in(unit->job, &flow, header, node->loop_end);
    const int trips = count_trips(unit->job, &flow, header);
    bool is_wanted = false;
    PCL_EACH(inst, body) {
      is_wanted |= indexes_private_array(&flow, header, inst) ||
                   (pcl_is_barrier(inst) && trips <= MAX_STEPS && counts_by_doubling(&flow, header));
    }
    const int64_t unrolled = ((int64_t)body.count + growth[header]) * trips;
    is_nested |= node->outer_loop != PCL_NO_NODE && !trips;
    if (is_wanted && unrolled && unrolled <= MAX_UNROLLED_SIZE) {
      pcl_mark_for_unrolling(unit->job, flow.nodes[node->loop_end - 1].block, 0);
      growth[header] = unrolled - (int64_t)body.count;
    }
    if (node->outer_loop != PCL_NO_NODE) growth[node->outer_loop] += growth[header];
  }
  return is_nested;
}
