// The form of a scalar function that the shape analysis and the widener rely on.
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/shapes.h"

static void unify_exits(pcl_job *job, LLVMValueRef function) {
  pcl_values exits = {0};
  PCL_EACH_BLOCK(block, function) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    if (!LLVMGetNumSuccessors(terminator)) pcl_values_add(job, &exits, terminator);
  }
  if (exits.count == 1 && LLVMIsAReturnInst(exits.items[0])) return;
  LLVMBasicBlockRef exit = LLVMAppendBasicBlockInContext(job->context, function, "exit");
  LLVMPositionBuilderAtEnd(job->builder, exit);
  LLVMBuildRetVoid(job->builder);
  PCL_EACH(terminator, exits) {
    LLVMPositionBuilderBefore(job->builder, terminator);
    LLVMBuildBr(job->builder, exit);
    LLVMInstructionEraseFromParent(terminator);
  }
}

static void drop_pointless_conditions(pcl_job *job, LLVMValueRef function) {
  PCL_EACH_BLOCK(block, function) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    if (LLVMGetNumSuccessors(branch) != 2 || LLVMGetSuccessor(branch, 0) != LLVMGetSuccessor(branch, 1)) continue;
    LLVMSetCondition(branch, LLVMConstNull(LLVMInt1TypeInContext(job->context)));
  }
}

static bool fits_lanes(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMVectorTypeKind || kind == LLVMArrayTypeKind || kind == LLVMTargetExtTypeKind) return false;
  for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++) {
    LLVMTypeRef field = LLVMStructGetTypeAtIndex(type, i);
    if (pcl_is_struct(field) || !fits_lanes(field)) return false;
  }
  return true;
}

// Work-items that take turns at a lock would wait for each other for ever if they ran in step.
static bool may_take_lock(const pcl_flow *flow, int node, LLVMValueRef inst) {
  const int loop = flow->nodes[node].loop;
  bool is_swap = LLVMIsAAtomicCmpXchgInst(inst);
  if (LLVMIsAAtomicRMWInst(inst)) {
    const LLVMAtomicRMWBinOp op = LLVMGetAtomicRMWBinOp(inst);
    is_swap = LLVMGetFirstUse(inst) &&
              (op == LLVMAtomicRMWBinOpXchg || op == LLVMAtomicRMWBinOpOr || op == LLVMAtomicRMWBinOpAnd);
  }
  return is_swap && loop != PCL_NO_NODE && LLVMIsAConstant(LLVMGetOperand(inst, 1)) &&
         !pcl_loop_defines(flow, loop, pcl_address_of(inst));
}

static pcl_flow make_reducible(pcl_unit *unit, LLVMValueRef function) {
  static const char canonical[] = "lower-switch,unreachableblockelim,loop-simplify,lcssa";
  pcl_run_passes(unit, function, canonical);
  const pcl_flow flow = pcl_analyse_flow(unit->job, function);
  if (flow.is_reducible) return flow;
  // LLVM 22's fix-irreducible leaves some nested cycles with invalid phis, so it is given none.
  pcl_run_passes(unit, function, "reg2mem,fix-irreducible,mem2reg");
  pcl_run_passes(unit, function, canonical);
  return pcl_analyse_flow(unit->job, function);
}

bool pcl_prepare_for_lanes(pcl_unit *unit, LLVMValueRef function) {
  pcl_job *job = unit->job;
  unify_exits(job, function);
  const pcl_flow flow = make_reducible(unit, function);
  drop_pointless_conditions(job, function);
  for (int node = 0; node < flow.count; node++) {
    PCL_EACH_INSTRUCTION(inst, flow.nodes[node].block) {
      if (!fits_lanes(LLVMTypeOf(inst)) || (!unit->has_sub_groups && may_take_lock(&flow, node, inst))) return false;
      if (LLVMIsAStoreInst(inst) && !fits_lanes(pcl_accessed_type(inst))) return false;
    }
  }

  return flow.is_reducible;
}
