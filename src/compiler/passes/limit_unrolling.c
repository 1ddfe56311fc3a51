#include "src/compiler/passes/limit_unrolling.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/compiler/support/flow.h"
#include "src/compiler/support/trips.h"

// In instructions. The first two are LLVM's own limits, for `#pragma unroll` without a count and for no request.
enum { MAX_REQUESTED_SIZE = 16 << 10, MAX_UNREQUESTED_SIZE = 300, ASSUMED_GROWTH = 1 << 10 };

typedef struct request {
  uint64_t count;   // zero if there is none, UINT64_MAX for all iterations
  bool is_binding;  // LLVM does not check the size
} request;

static bool is_named(LLVMValueRef property, const char *name) {
  unsigned size;
  const char *text = LLVMGetMDString(LLVMGetOperand(property, 0), &size);
  return text && size == strlen(name) && memcmp(text, name, size) == 0;
}

// A loop's node starts with itself.
static request find_request(pcl_job *job, LLVMValueRef branch) {
  LLVMValueRef loop = LLVMGetMetadata(branch, pcl_metadata_kind(job, "llvm.loop"));
  for (unsigned i = 1; loop && i < LLVMGetMDNodeNumOperands(loop); i++) {
    LLVMValueRef property = LLVMGetOperand(loop, i);
    if (!LLVMIsAMDNode(property) || !LLVMGetMDNodeNumOperands(property)) continue;
    if (is_named(property, "llvm.loop.unroll.count"))
      return (request){LLVMConstIntGetZExtValue(LLVMGetOperand(property, 1)), true};
    if (is_named(property, "llvm.loop.unroll.disable")) return (request){1, false};
    if (is_named(property, "llvm.loop.unroll.full")) return (request){UINT64_MAX, true};
    if (is_named(property, "llvm.loop.unroll.enable")) return (request){UINT64_MAX, false};
  }
  return (request){0};
}

bool pcl_forbids_unrolling(pcl_job *job, LLVMValueRef latch) { return find_request(job, latch).count == 1; }

static LLVMValueRef find_latch_branch(const pcl_flow *flow, int header) {
  const pcl_node *node = &flow->nodes[flow->nodes[header].loop_end - 1];
  for (; node > &flow->nodes[header]; node--) {
    for (int i = 0; i < node->successor_count; i++) {
      if (node->successors[i] == header) return LLVMGetBasicBlockTerminator(node->block);
    }
  }
  return LLVMGetBasicBlockTerminator(node->block);
}

static bool has_binding_request(pcl_unit *unit) {
  PCL_EACH_BLOCK(block, unit->function) {
    if (find_request(unit->job, LLVMGetBasicBlockTerminator(block)).is_binding) return true;
  }
  return false;
}

// Takes and returns the instructions that unrolling adds: first within the loop, then with it.
static uint64_t limit_loop(pcl_job *job, const pcl_flow *flow, int header, uint64_t growth) {
  LLVMValueRef latch = find_latch_branch(flow, header);
  const request asked = find_request(job, latch);
  const uint64_t trips = (uint64_t)pcl_count_trips(job, flow, header);
  const uint64_t copies = pcl_min(trips ? trips : UINT64_MAX, asked.count ? asked.count : UINT64_MAX);
  const uint64_t rolled = pcl_instructions_in(job, flow, header, flow->nodes[header].loop_end).count;
  const uint64_t unrolled = pcl_saturating_mad(rolled + growth, copies, 0);
  if (copies == 1 || unrolled <= (asked.count ? MAX_REQUESTED_SIZE : MAX_UNREQUESTED_SIZE)) return unrolled - rolled;
  if (asked.is_binding) LLVMSetMetadata(latch, pcl_metadata_kind(job, "llvm.loop"), NULL);
  return asked.count && !asked.is_binding && !trips ? growth + ASSUMED_GROWTH : growth;
}

void pcl_limit_unrolling(pcl_unit *unit) {
  if (!has_binding_request(unit)) return;
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  uint64_t *growth = PCL_NEW(unit->job, uint64_t, (size_t)flow.count);
  for (int header = flow.count - 1; header >= 0; header--) {
    if (!pcl_is_header(&flow, header)) continue;
    const uint64_t added = limit_loop(unit->job, &flow, header, growth[header]);
    if (flow.nodes[header].outer_loop != PCL_NO_NODE) growth[flow.nodes[header].outer_loop] += added;
  }
}
