#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/pointers.h"

// Instructions in an unrolled loop, before they are simplified. Code generation takes about 10 ms for each 1,000.
enum { MAX_UNROLLED_SIZE = 6000 };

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

// About how often a loop runs that counts from one constant to another, or 0.
static int64_t estimate_trips(const pcl_flow *flow, int header) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(flow->nodes[flow->nodes[header].loop_end - 1].block);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) || !LLVMIsAICmpInst(LLVMGetCondition(branch))) return 0;
  LLVMValueRef counter = LLVMGetOperand(LLVMGetCondition(branch), 0);
  int64_t limit = 0;
  if (!pcl_get_constant(LLVMGetOperand(LLVMGetCondition(branch), 1), &limit)) return 0;
  PCL_EACH_PHI(phi, flow->nodes[header].block) {
    const pcl_induction induction = pcl_find_induction(flow, header, phi);
    int64_t start = 0;
    int64_t step = 0;
    if (!induction.step || (counter != phi && counter != induction.step)) continue;
    if (!pcl_get_constant(induction.start, &start) || !pcl_get_constant(LLVMGetOperand(induction.step, 1), &step))
      break;
    const double trips = ((double)limit - (double)start) / (double)step;
    return trips >= 0 && trips <= MAX_UNROLLED_SIZE ? (int64_t)trips + 1 : 0;
  }
  return 0;
}

static bool indexes_private_array(const pcl_flow *flow, int header, LLVMValueRef inst) {
  LLVMValueRef address = pcl_address_of(inst);
  return address && pcl_loop_defines(flow, header, address) && LLVMIsAAllocaInst(pcl_root_of(address));
}

void pcl_request_unrolling(pcl_unit *unit) {
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  int64_t *growth = PCL_NEW(unit->job, int64_t, (size_t)flow.count);  // by inner loops that will be unrolled
  for (int header = flow.count - 1; header >= 0; header--) {
    if (!pcl_is_header(&flow, header)) continue;
    const pcl_node *node = &flow.nodes[header];
    const pcl_values body = pcl_instructions_in(unit->job, &flow, header, node->loop_end);
    bool is_wanted = false;
    PCL_EACH(inst, body) is_wanted |= indexes_private_array(&flow, header, inst);
    const int64_t unrolled = ((int64_t)body.count + growth[header]) * estimate_trips(&flow, header);
    if (is_wanted && unrolled && unrolled <= MAX_UNROLLED_SIZE) {
      pcl_mark_for_unrolling(unit->job, flow.nodes[node->loop_end - 1].block, 0);
      growth[header] = unrolled - (int64_t)body.count;
    }
    if (node->outer_loop != PCL_NO_NODE) growth[node->outer_loop] += growth[header];
  }
}
