// The blocks and their edges, and how often each seems to run.
#include "src/compiler/targets/vc4/lower/costs.h"
#include "src/compiler/targets/vc4/machine/selector.h"

enum { RARE = 100 };

// The weights follow a name, and perhaps their origin.
static bool is_rare_edge(const pcl_selector *s, LLVMBasicBlockRef from, int successor) {
  LLVMValueRef weights = LLVMGetMetadata(LLVMGetBasicBlockTerminator(from), pcl_metadata_kind(s->job, "prof"));
  if (!weights) return false;
  const unsigned first = LLVMGetMDNodeNumOperands(weights) - 2;
  return RARE * LLVMConstIntGetZExtValue(LLVMGetOperand(weights, first + (unsigned)successor)) <
         LLVMConstIntGetZExtValue(LLVMGetOperand(weights, first + 1 - (unsigned)successor));
}

void pcl_select_blocks(pcl_selector *s) {
  const pcl_flow *flow = &s->flow;
  for (int node = 0; node < flow->count; node++)
    PCL_APPEND(s->job, s->function->blocks, (pcl_qpu_block){.is_cold = node > 0});
  pcl_qpu_block *blocks = s->function->blocks.items;
  for (int node = 0; node < flow->count; node++) {
    pcl_qpu_block *block = &blocks[node];
    block->frequency = pcl_qpu_assumed_frequency(flow, node) / (block->is_cold ? RARE : 1);
    block->runs_once = node == 0 || (flow->is_reducible && flow->nodes[node].loop == PCL_NO_NODE);
    for (int i = 0; i < flow->nodes[node].successor_count; i++) {
      pcl_qpu_block *next = block->successors[i] = &blocks[flow->nodes[node].successors[i]];
      PCL_APPEND(s->job, next->predecessors, block);
      if (next > block) next->is_cold &= block->is_cold || is_rare_edge(s, flow->nodes[node].block, i);
    }
  }
}
