#include "src/compiler/vectorize/tallies.h"

#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"

enum { TALLY_SIZE = 16 * 1024, CHUNK_SIZE = 64 };

static bool is_addition(LLVMValueRef inst) {
  return pcl_is_blind_update(inst) && pcl_combiner_of(inst) && pcl_combiner_of(inst)->op == LLVMAdd;
}

// An update may only be held back if nothing can wait for it, or be ordered after it.
static bool talks_to_other_groups(pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (LLVMIsAFenceInst(inst)) return true;
    LLVMValueRef address = pcl_address_of(inst);
    if (!address || pcl_space_of(address) == PCL_LOCAL_SPACE || pcl_is_blind_update(inst)) continue;
    if (!pcl_is_plain_access(inst) || pcl_is_signal(inst)) return true;
  }
  return false;
}

static bool collect_updates(pcl_job *job, pcl_tally *tally, LLVMValueRef pointer) {
  PCL_EACH(user, pcl_users_of(job, pointer)) {
    if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user)) {
      if (!collect_updates(job, tally, user)) return false;
    } else if (is_addition(user) && (!tally->type || tally->type == LLVMTypeOf(user))) {
      tally->type = LLVMTypeOf(user);
      pcl_values_add(job, &tally->updates, user);
    } else if (!pcl_is_barrier(user)) {
      return false;
    }
  }
  return true;
}

pcl_tally *pcl_find_tallies(pcl_unit *unit) {
  pcl_tally *all = NULL;
  if (!(unit->variant->facts & PCL_FACT_DISJOINT_BUFFERS)) return NULL;
  for (unsigned i = PCL_FIRST_MEMORY_PARAMETER; i < LLVMCountParams(unit->function); i++) {
    pcl_tally tally = {.parameter = i, .next = all};
    LLVMValueRef buffer = LLVMGetParam(unit->function, i);
    if (pcl_space_of(buffer) != PCL_GLOBAL_SPACE || !collect_updates(unit->job, &tally, buffer) || !tally.type)
      continue;
    all = PCL_NEW(unit->job, pcl_tally, 1);
    *all = tally;
  }
  return all && !talks_to_other_groups(unit) ? all : NULL;
}

static LLVMValueRef build_counter(pcl_job *job, const pcl_tally *tally, LLVMValueRef scratch, LLVMValueRef offset) {
  LLVMValueRef start = pcl_build_constant_offset(job, scratch, (int64_t)tally->scratch_offset);
  start = LLVMBuildAddrSpaceCast(job->builder, start, LLVMPointerTypeInContext(job->context, PCL_LOCAL_SPACE), "");
  return pcl_build_offset(job, start, offset);
}

// Of a pointer into the buffer.
static LLVMValueRef build_offset_in_buffer(pcl_unit *unit, LLVMValueRef pointer) {
  pcl_job *job = unit->job;
  if (LLVMIsAArgument(pointer)) return pcl_size_constant(job, 0);
  LLVMValueRef offset = build_offset_in_buffer(unit, LLVMGetOperand(pointer, 0));
  if (!LLVMIsAGetElementPtrInst(pointer)) return offset;
  return pcl_build_sum(job, pcl_read_gep(job, unit->layout, pointer), offset);
}

void pcl_use_tallies(pcl_unit *unit, pcl_tally *tallies) {
  pcl_job *job = unit->job;
  LLVMBuilderRef b = job->builder;
  for (pcl_tally *tally = tallies; tally; tally = tally->next) {
    tally->scratch_offset = pcl_reserve_scratch(unit, TALLY_SIZE, 0);
    PCL_EACH(update, tally->updates) {
      LLVMPositionBuilderBefore(b, update);
      LLVMValueRef offset = build_offset_in_buffer(unit, pcl_address_of(update));
      LLVMValueRef is_near = LLVMBuildICmp(b, LLVMIntULT, offset, pcl_size_constant(job, TALLY_SIZE), "");
      LLVMValueRef is_far = LLVMBuildNot(b, is_near, "");
      LLVMValueRef counter = build_counter(job, tally, LLVMGetParam(unit->function, PCL_SCRATCH_PARAMETER), offset);
      LLVMValueRef own = LLVMBuildAtomicRMW(b, LLVMGetAtomicRMWBinOp(update), counter, LLVMGetOperand(update, 1),
                                            LLVMAtomicOrderingMonotonic, false);
      pcl_make_conditional(job, own, is_near);
      pcl_make_conditional(job, update, is_far);
    }
  }
  pcl_run_passes(unit, unit->function, "instcombine<no-verify-fixpoint>,simplifycfg");
}

static LLVMTypeRef chunk_type(pcl_job *job) {
  return LLVMVectorType(LLVMInt64TypeInContext(job->context), CHUNK_SIZE / sizeof(uint64_t));
}

void pcl_clear_tallies(pcl_job *job, const pcl_tally *tallies, const LLVMValueRef *parameters) {
  for (const pcl_tally *tally = tallies; tally; tally = tally->next) {
    const pcl_counted_loop chunks =
        pcl_begin_loop(job, pcl_size_constant(job, 0), pcl_size_constant(job, TALLY_SIZE), CHUNK_SIZE);
    pcl_build_store(job, LLVMConstNull(chunk_type(job)),
                    build_counter(job, tally, parameters[PCL_SCRATCH_PARAMETER], chunks.index), CHUNK_SIZE);
    pcl_end_loop(job, &chunks);
  }
}

// Returns where to go on.
static LLVMBasicBlockRef skip_if_zero(pcl_job *job, LLVMValueRef value) {
  LLVMBasicBlockRef counted = pcl_append_block(job, "counted");
  LLVMBasicBlockRef next = pcl_append_block(job, "next");
  LLVMBuildCondBr(job->builder, LLVMBuildIsNull(job->builder, value, ""), next, counted);
  LLVMPositionBuilderAtEnd(job->builder, counted);
  return next;
}

static void go_on(pcl_job *job, LLVMBasicBlockRef next, const pcl_counted_loop *loop) {
  LLVMBuildBr(job->builder, next);
  LLVMPositionBuilderAtEnd(job->builder, next);
  pcl_end_loop(job, loop);
}

// Only what was counted is touched, so the buffer may be shorter than the tally.
void pcl_hand_in_tallies(pcl_job *job, const pcl_tally *tallies, const LLVMValueRef *parameters) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef scratch = parameters[PCL_SCRATCH_PARAMETER];
  for (const pcl_tally *tally = tallies; tally; tally = tally->next) {
    const unsigned size = LLVMGetIntTypeWidth(tally->type) / 8;
    const pcl_counted_loop chunks =
        pcl_begin_loop(job, pcl_size_constant(job, 0), pcl_size_constant(job, TALLY_SIZE), CHUNK_SIZE);
    LLVMTypeRef type = chunk_type(job);
    LLVMValueRef chunk = pcl_build_load(job, type, build_counter(job, tally, scratch, chunks.index), CHUNK_SIZE);
    LLVMBasicBlockRef next_chunk =
        skip_if_zero(job, pcl_build_intrinsic(job, "llvm.vector.reduce.or", &type, 1, &chunk, 1));
    const pcl_counted_loop counters =
        pcl_begin_loop(job, chunks.index, LLVMBuildAdd(b, chunks.index, pcl_size_constant(job, CHUNK_SIZE), ""), size);
    LLVMValueRef count = pcl_build_load(job, tally->type, build_counter(job, tally, scratch, counters.index), size);
    LLVMBasicBlockRef next_counter = skip_if_zero(job, count);
    LLVMBuildAtomicRMW(b, LLVMAtomicRMWBinOpAdd, pcl_build_offset(job, parameters[tally->parameter], counters.index),
                       count, LLVMAtomicOrderingMonotonic, false);
    go_on(job, next_counter, &counters);
    go_on(job, next_chunk, &chunks);
  }
}
