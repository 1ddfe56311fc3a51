#include "src/compiler/targets/vc4/lower/strength.h"

#include "src/compiler/targets/vc4/lower/words.h"

enum { MAX_COUNTERS = 12 };  // each takes a register

typedef struct progression {
  LLVMValueRef first, step;  // computed before the loop
  bool scales;               // a product or a shift lies on the way to it
} progression;

typedef struct loop {
  pcl_job *job;
  const pcl_flow *flow;
  int header;
  pcl_map progressions;
} loop;

// Its `first` is NULL if the value is no such thing.
static progression progression_of(const loop *l, LLVMValueRef value) {
  if (!pcl_loop_defines(l->flow, l->header, value)) return (progression){value, pcl_i32(l->job, 0), false};
  const progression *known = pcl_map_get(&l->progressions, value);
  return known ? *known : (progression){0};
}

static progression derive(const loop *l, LLVMValueRef inst) {
  LLVMBuilderRef b = l->job->builder;
  LLVMOpcode op = pcl_opcode(inst);
  if (op == LLVMPHI && LLVMGetInstructionParent(inst) == l->flow->nodes[l->header].block) {
    const pcl_induction induction = pcl_find_induction(l->flow, l->header, inst);
    return (progression){
        induction.start,
        induction.step ? LLVMGetOperand(induction.step, LLVMGetOperand(induction.step, 0) == inst) : NULL, false};
  }
  if (op == LLVMOr && LLVMGetIsDisjoint(inst)) op = LLVMAdd;
  if (op != LLVMAdd && op != LLVMSub && op != LLVMMul && op != LLVMShl) return (progression){0};
  progression x = progression_of(l, LLVMGetOperand(inst, 0)), y = progression_of(l, LLVMGetOperand(inst, 1));
  if (!x.first || !y.first) return (progression){0};
  if (op == LLVMAdd || op == LLVMSub)
    return (progression){LLVMBuildBinOp(b, op, x.first, y.first, ""),
                         LLVMIsNull(y.step) ? x.step : LLVMBuildBinOp(b, op, x.step, y.step, ""), x.scales || y.scales};
  if (op == LLVMMul && LLVMIsNull(x.step)) {
    const progression factor = x;
    x = y, y = factor;
  }
  if (!LLVMIsNull(y.step)) return (progression){0};
  return (progression){LLVMBuildBinOp(b, op, x.first, y.first, ""), LLVMBuildBinOp(b, op, x.step, y.first, ""), true};
}

// The steps on the way to another need none.
static bool deserves_counter(const loop *l, LLVMValueRef inst) {
  PCL_EACH(user, pcl_users_of(l->job, inst)) {
    if (!pcl_map_get(&l->progressions, user)) return true;
  }
  return false;
}

void pcl_qpu_reduce_strength(pcl_job *job, const pcl_flow *flow, int header) {
  loop l = {job, flow, header, {0}};
  LLVMValueRef first_phi = LLVMGetFirstInstruction(flow->nodes[header].block);
  if (!LLVMIsAPHINode(first_phi) || LLVMCountIncoming(first_phi) != 2) return;
  const unsigned back = pcl_loop_contains(flow, header, pcl_node_of(flow, LLVMGetIncomingBlock(first_phi, 1)));
  LLVMBasicBlockRef edges[] = {LLVMGetIncomingBlock(first_phi, !back), LLVMGetIncomingBlock(first_phi, back)};
  LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(edges[0]));
  pcl_values scaled = {0}, chosen = {0};
  PCL_EACH(inst, pcl_instructions_in(job, flow, header, flow->nodes[header].loop_end)) {
    const progression p = LLVMTypeOf(inst) == pcl_qpu_word_type(job) ? derive(&l, inst) : (progression){0};
    if (!p.first) continue;
    progression *kept = PCL_NEW(job, progression, 1);
    *kept = p;
    pcl_map_put(job, &l.progressions, inst, kept);
    if (p.scales) pcl_values_add(job, &scaled, inst);
  }
  PCL_EACH(inst, scaled) {
    if (deserves_counter(&l, inst)) pcl_values_add(job, &chosen, inst);
  }
  PCL_EACH(inst, chosen.count <= MAX_COUNTERS ? chosen : (pcl_values){0}) {
    const progression p = progression_of(&l, inst);
    LLVMPositionBuilderBefore(job->builder, first_phi);
    LLVMValueRef counter = LLVMBuildPhi(job->builder, LLVMTypeOf(inst), "");
    LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(edges[1]));
    LLVMAddIncoming(counter, (LLVMValueRef[]){p.first, LLVMBuildAdd(job->builder, counter, p.step, "")}, edges, 2);
    LLVMReplaceAllUsesWith(inst, counter);
  }
}
