#include <string.h>

#include "src/compiler/passes/primitives.h"
#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/thread_ids.h"

// Whether the driver's compiler, with enough unrolling, might come to know the value.
static bool may_be_folded(pcl_job *job, pcl_map *seen, LLVMValueRef value) {
  if (pcl_map_get(seen, value) || !LLVMIsAInstruction(value)) return true;
  if (LLVMIsALoadInst(value))
    return !LLVMIsAArgument(pcl_root_of(pcl_address_of(value))) && !LLVMIsALoadInst(pcl_root_of(pcl_address_of(value)));
  if (LLVMIsACallInst(value) && !LLVMGetNumArgOperands(value)) return false;
  pcl_map_put(job, seen, value, value);
  for (int i = 0; i < LLVMGetNumOperands(value); i++) {
    if (!may_be_folded(job, seen, LLVMGetOperand(value, (unsigned)i))) return false;
  }
  return true;
}

// Such instructions take a float, and give a float or a word.
static LLVMValueRef build_named_instruction(const pcl_unit *unit, LLVMValueRef call) {
  const char *constraints = pcl_is_integer(LLVMTypeOf(call)) ? "=r,f" : "=f,f";
  pcl_job *job = unit->job;
  LLVMValueRef operand = LLVMGetOperand(call, 0);
  // The driver's compiler works out an estimate of a constant exactly, so variants that fix it would give other bits.
  if (strstr(pcl_callee_name(call), ".approx.") && may_be_folded(job, &(pcl_map){0}, operand))
    operand = pcl_build_hidden(unit, operand);
  const char *text = pcl_job_format(job, "%s $0, $1;", pcl_callee_name(call) + strlen(PCL_INSTRUCTION_PREFIX));
  LLVMTypeRef type = LLVMGetCalledFunctionType(call);
  LLVMValueRef assembly = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints), false, false,
                                           LLVMInlineAsmDialectATT, false);
  LLVMValueRef result = LLVMBuildCall2(job->builder, type, assembly, &operand, 1, "");
  LLVMAddCallSiteAttribute(result, LLVMAttributeFunctionIndex,
                           LLVMCreateEnumAttribute(job->context, pcl_attribute_kind("memory"), 0));
  return result;
}

static LLVMValueRef build_live_lanes(pcl_job *job) {
  return pcl_build_intrinsic(job, "llvm.nvvm.activemask", NULL, 0, NULL, 0);
}

static LLVMValueRef build_shuffle(pcl_job *job, LLVMValueRef value, LLVMValueRef lane) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef word = LLVMInt32TypeInContext(job->context), type = LLVMTypeOf(value);
  LLVMValueRef live = build_live_lanes(job), result = LLVMConstNull(type);
  for (unsigned bit = 0; bit < LLVMGetIntTypeWidth(type); bit += 32) {
    LLVMValueRef part = LLVMBuildTruncOrBitCast(b, LLVMBuildLShr(b, value, pcl_integer(type, bit), ""), word, "");
    LLVMValueRef operands[] = {live, part, lane, pcl_i32(job, PCL_PTX_WARP_SIZE - 1)};
    part = pcl_build_intrinsic(job, "llvm.nvvm.shfl.sync.idx.i32", NULL, 0, operands, PCL_COUNT_OF(operands));
    part = LLVMBuildShl(b, LLVMBuildZExtOrBitCast(b, part, type, ""), pcl_integer(type, bit), "");
    result = LLVMBuildOr(b, result, part, "");
  }
  return result;
}

static LLVMValueRef build_ballot(pcl_job *job, LLVMValueRef predicate) {
  LLVMValueRef operands[] = {build_live_lanes(job), LLVMBuildIsNotNull(job->builder, predicate, "")};
  return pcl_build_intrinsic(job, "llvm.nvvm.vote.ballot.sync", NULL, 0, operands, PCL_COUNT_OF(operands));
}

// NULL if the call stays. Barriers and warps do not wait for threads that have ended or never were.
static LLVMValueRef build_primitive(const pcl_unit *unit, LLVMValueRef call, bool is_one_warp) {
  pcl_job *job = unit->job;
  if (!strncmp(pcl_callee_name(call), PCL_INSTRUCTION_PREFIX, strlen(PCL_INSTRUCTION_PREFIX)))
    return build_named_instruction(unit, call);
  if (pcl_is_barrier(call) && !is_one_warp)
    return pcl_build_intrinsic(job, "llvm.nvvm.barrier.cta.sync.aligned.all", NULL, 0,
                               (LLVMValueRef[]){pcl_i32(job, 0)}, 1);
  if (pcl_is_barrier(call) || pcl_is_barrier_of(call, PCL_SUB_GROUP_BARRIER))
    return pcl_build_intrinsic(job, "llvm.nvvm.bar.warp.sync", NULL, 0, (LLVMValueRef[]){pcl_i32(job, -1)}, 1);
  if (pcl_calls(call, "pcl.sub_group.warp_lane")) return pcl_build_special_register(job, "laneid");
  if (pcl_exchange_of(call) == PCL_BALLOT) return build_ballot(job, LLVMGetOperand(call, 0));
  if (pcl_exchange_of(call) == PCL_SHUFFLE) return build_shuffle(job, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1));
  return NULL;
}

void pcl_select_ptx_instructions(pcl_unit *unit, const pcl_ptx_form *form) {
  pcl_job *job = unit->job;
  const int threads = pcl_known_block_size(unit, form);
  PCL_EACH(inst, pcl_instructions_of(job, unit->function)) {
    if (!LLVMIsACallInst(inst)) continue;
    LLVMPositionBuilderBefore(job->builder, inst);
    LLVMValueRef replacement = build_primitive(unit, inst, threads && threads <= PCL_PTX_WARP_SIZE);
    if (replacement) pcl_replace_instruction(inst, replacement);
  }
  pcl_run_passes(unit, NULL, "function(instsimplify,early-cse,adce),globaldce");
}
